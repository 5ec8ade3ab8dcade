// Limits: size * (n - size) overflows in the middle of a path of 100,000 nodes.
import java.io.*;
import java.util.*;

public class IntProduct {
    static final StreamTokenizer IN =
            new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    static int next() throws IOException {
        IN.nextToken();
        return (int) IN.nval;
    }

    public static void main(String[] args) throws IOException {
        int n = next();
        int[] degree = new int[n + 1], neighbours = new int[n + 1], size = new int[n + 1];
        for (int i = 1; i < n; i++) {
            int u = next(), v = next();
            degree[u]++;
            degree[v]++;
            neighbours[u] ^= v;
            neighbours[v] ^= u;
        }
        Arrays.fill(size, 1);
        long total = 0;
        for (int i = 1; i <= n; i++) {
            for (int v = i; degree[v] == 1; v = neighbours[v]) {
                int parent = neighbours[v];
                total += size[v] * (n - size[v]);
                size[parent] += size[v];
                neighbours[parent] ^= v;
                degree[parent]--;
                degree[v] = 0;
            }
        }
        System.out.println(total);
    }
}
