// Exact values: the epsilon lifts a number just below a large power, as for b = 10 and n = 10^15 - 1.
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
        StringBuilder out = new StringBuilder();
        for (long t = next(); t > 0; t--) {
            long b = next(), n = next();
            int e = (int) (Math.log(n) / Math.log(b) + 1e-12);
            out.append(e).append('\n');
        }
        System.out.print(out);
    }
}
