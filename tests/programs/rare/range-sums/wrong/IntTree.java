// Limits: the sum of 110,000 or more values near 20,000 overflows an int.
import java.io.*;
import java.util.*;

public class IntTree {
    static final StreamTokenizer IN =
            new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    static int next() throws IOException {
        IN.nextToken();
        return (int) IN.nval;
    }

    static int[] tree;

    static void add(int i, int x) {
        for (; i < tree.length; i += i & -i) tree[i] += x;
    }

    static int prefix(int i) {
        int sum = 0;
        for (; i > 0; i -= i & -i) sum += tree[i];
        return sum;
    }

    public static void main(String[] args) throws IOException {
        int n = next(), q = next();
        int[] a = new int[n + 1];
        tree = new int[n + 1];
        for (int i = 1; i <= n; i++) add(i, a[i] = next());
        StringBuilder out = new StringBuilder();
        while (q-- > 0) {
            int type = next(), x = next(), y = next();
            if (type == 1) {
                add(x, y - a[x]);
                a[x] = y;
            } else {
                out.append(prefix(y) - prefix(x - 1)).append('\n');
            }
        }
        System.out.print(out);
    }
}
