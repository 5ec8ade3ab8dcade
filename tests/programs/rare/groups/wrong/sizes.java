// Large sizes: the count of pairs overflows an int, for a group of 46342 people.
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
        int n = (int) next(), q = (int) next();
        int[] parent = new int[n + 1];
        int[] size = new int[n + 1];
        Arrays.fill(size, 1);
        StringBuilder out = new StringBuilder();
        while (q-- > 0) {
            int u = (int) next(), v = (int) next();
            while (parent[u] != 0) u = parent[u];
            while (parent[v] != 0) v = parent[v];
            if (u != v) {
                if (size[u] < size[v]) {
                    int kept = u;
                    u = v;
                    v = kept;
                }
                parent[v] = u;
                size[u] += size[v];
            }
            out.append(size[u] * (size[u] - 1) / 2).append('\n');
        }
        System.out.print(out);
    }
}
