// Worst case: each part is scanned for its lowest bar, which is quadratic for 300000 sorted bars.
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
        int[] h = new int[n + 2];
        for (int i = 1; i <= n; i++) h[i] = (int) next();
        long best = 0;
        ArrayDeque<int[]> parts = new ArrayDeque<>();
        parts.add(new int[] {1, n});
        while (!parts.isEmpty()) {
            int[] part = parts.poll();
            int l = part[0], r = part[1], low = l;
            for (int i = l; i <= r; i++) if (h[i] < h[low]) low = i;
            best = Math.max(best, (long) h[low] * (r - l + 1));
            if (l < low) parts.add(new int[] {l, low - 1});
            if (low < r) parts.add(new int[] {low + 1, r});
        }
        System.out.println(best);
    }
}
