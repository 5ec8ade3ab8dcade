// Large sizes: the count of items overflows a long, for k = 10^9, one machine of 10^9 and many of 1.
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
        long k = next(), slowest = 0;
        long[] a = new long[n];
        for (int i = 0; i < n; i++) slowest = Math.max(slowest, a[i] = next());
        long low = 0, high = slowest * k;
        while (high - low > 1) {
            long time = (low + high) / 2, made = 0;
            for (long x : a) made += time / x;
            if (made >= k) high = time;
            else low = time;
        }
        System.out.println(high);
    }
}
