// The right twin of wrong/MiddlePivot.java.
import java.io.*;
import java.util.*;

public class MiddlePivot {
    static final StreamTokenizer IN =
            new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    static int next() throws IOException {
        IN.nextToken();
        return (int) IN.nval;
    }

    public static void main(String[] args) throws IOException {
        int[] all = new int[next()];
        for (int i = 0; i < all.length; i++) all[i] = next();
        Random random = new Random();
        Deque<int[]> parts = new ArrayDeque<>();
        parts.push(all);
        long count = 0;
        while (!parts.isEmpty()) {
            int[] a = parts.pop();
            if (a.length < 2) continue;
            int pivot = a[random.nextInt(a.length)], lower = 0, equal = 0, higher = 0;
            int[] low = new int[a.length], high = new int[a.length];
            for (int x : a) {
                if (x < pivot) {
                    low[lower++] = x;
                    count += equal + higher;
                } else if (x == pivot) {
                    equal++;
                    count += higher;
                } else {
                    high[higher++] = x;
                }
            }
            parts.push(Arrays.copyOf(low, lower));
            parts.push(Arrays.copyOf(high, higher));
        }
        System.out.println(count);
    }
}
