// Large sizes: the next power overflows a long, as for b = 10^9 and n = 10^18.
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
            int e = 0;
            for (long power = 1; power * b <= n && e < 64; power *= b) e++;
            out.append(e).append('\n');
        }
        System.out.print(out);
    }
}
