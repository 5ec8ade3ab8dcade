// Exact values: boxed numbers are compared with ==, which fails for equal values above 127.
import java.io.*;
import java.util.*;

class Main {
    static BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    static StringTokenizer tokens = new StringTokenizer("");

    static long next() throws IOException {
        while (!tokens.hasMoreTokens()) tokens = new StringTokenizer(in.readLine());
        return Long.parseLong(tokens.nextToken());
    }

    public static void main(String[] args) throws IOException {
        int n = (int) next();
        List<Long> a = new ArrayList<>();
        for (int i = 0; i < n; i++) a.add(next());
        Collections.sort(a);
        long best = a.get(0);
        int most = 1, run = 1;
        for (int i = 1; i < n; i++) {
            run = a.get(i) == a.get(i - 1) ? run + 1 : 1;
            if (run > most) {
                most = run;
                best = a.get(i);
            }
        }
        System.out.println(best);
    }
}
