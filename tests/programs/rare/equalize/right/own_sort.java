import java.io.*;
import java.util.*;

class Main {
    static BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    static StringTokenizer tokens = new StringTokenizer("");

    static long next() throws IOException {
        while (!tokens.hasMoreTokens()) tokens = new StringTokenizer(in.readLine());
        return Long.parseLong(tokens.nextToken());
    }

    static Random random = new Random();

    static void sort(long[] a, int l, int r) {
        while (l < r) {
            long pivot = a[l + random.nextInt(r - l + 1)];
            int i = l, j = r;
            while (i <= j) {
                while (a[i] < pivot) i++;
                while (a[j] > pivot) j--;
                if (i <= j) {
                    long kept = a[i];
                    a[i++] = a[j];
                    a[j--] = kept;
                }
            }
            if (j - l < r - i) {
                sort(a, l, j);
                l = i;
            } else {
                sort(a, i, r);
                r = j;
            }
        }
    }

    public static void main(String[] args) throws IOException {
        int n = (int) next();
        long[] a = new long[n];
        for (int i = 0; i < n; i++) a[i] = next();
        sort(a, 0, n - 1);
        long moves = 0;
        for (long x : a) moves += Math.abs(x - a[n / 2]);
        System.out.println(moves);
    }
}
