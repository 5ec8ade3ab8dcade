// Worst case: splitting around the middle value peels off one value at a time in 1 2 3 ... 3 2 1.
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
        Deque<int[]> parts = new ArrayDeque<>();
        parts.push(all);
        long count = 0;
        while (!parts.isEmpty()) {
            int[] a = parts.pop();
            if (a.length < 2) continue;
            int pivot = a[a.length / 2], lower = 0, equal = 0, higher = 0;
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
