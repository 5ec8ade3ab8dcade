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
        int[] tree = new int[2 * n];
        for (int i = 0; i < n; i++) tree[n + i] = i + 1;
        for (int i = n - 1; i > 0; i--)
            tree[i] = h[tree[2 * i]] < h[tree[2 * i + 1]] ? tree[2 * i] : tree[2 * i + 1];
        ArrayDeque<int[]> parts = new ArrayDeque<>();
        parts.add(new int[] {1, n});
        while (!parts.isEmpty()) {
            int[] part = parts.poll();
            int l = part[0], r = part[1], low = l;
            for (int i = n + l - 1, j = n + r; i < j; i = (i + 1) / 2, j /= 2) {
                if (i % 2 == 1 && h[tree[i]] < h[low]) low = tree[i];
                if (j % 2 == 1 && h[tree[j - 1]] < h[low]) low = tree[j - 1];
            }
            best = Math.max(best, (long) h[low] * (r - l + 1));
            if (l < low) parts.add(new int[] {l, low - 1});
            if (low < r) parts.add(new int[] {low + 1, r});
        }
        System.out.println(best);
    }
}
