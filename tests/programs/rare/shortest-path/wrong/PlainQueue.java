// Worst case: a cheap chain, and dear shortcuts from node 1 that are queued far end first.
import java.io.*;
import java.util.*;

public class PlainQueue {
    static final StreamTokenizer IN =
            new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    static int next() throws IOException {
        IN.nextToken();
        return (int) IN.nval;
    }

    public static void main(String[] args) throws IOException {
        int n = next(), m = next();
        List<List<int[]>> out = new ArrayList<>();
        for (int v = 0; v <= n; v++) out.add(new ArrayList<>());
        while (m-- > 0) out.get(next()).add(new int[] {next(), next()});
        long[] dist = new long[n + 1];
        Arrays.fill(dist, Long.MAX_VALUE);
        dist[1] = 0;
        boolean[] queued = new boolean[n + 1];
        Queue<Integer> queue = new ArrayDeque<>();
        queue.add(1);
        while (!queue.isEmpty()) {
            int u = queue.poll();
            queued[u] = false;
            for (int[] edge : out.get(u)) {
                int v = edge[0];
                if (dist[u] + edge[1] >= dist[v]) continue;
                dist[v] = dist[u] + edge[1];
                if (!queued[v]) queue.add(v);
                queued[v] = true;
            }
        }
        System.out.println(dist[n] == Long.MAX_VALUE ? -1 : dist[n]);
    }
}
