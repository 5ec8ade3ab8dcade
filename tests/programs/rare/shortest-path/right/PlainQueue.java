// The right twin of wrong/PlainQueue.java.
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
        Queue<long[]> queue = new PriorityQueue<>((x, y) -> Long.compare(x[0], y[0]));
        queue.add(new long[] {0, 1});
        while (!queue.isEmpty()) {
            long[] top = queue.poll();
            int u = (int) top[1];
            if (top[0] > dist[u]) continue;
            for (int[] edge : out.get(u)) {
                int v = edge[0];
                if (dist[u] + edge[1] >= dist[v]) continue;
                dist[v] = dist[u] + edge[1];
                queue.add(new long[] {dist[v], v});
            }
        }
        System.out.println(dist[n] == Long.MAX_VALUE ? -1 : dist[n]);
    }
}
