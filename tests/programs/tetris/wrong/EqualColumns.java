// Wrong: never empties a column that equals its left neighbour, as if that were the same shot.
// Fails on about one in 1,000 uniformly random cases with N and H up to 10.
import java.io.*;
import java.util.*;

public class EqualColumns {
    static final int[][][] SHAPES = {
        {{1, 3, 1}, {7, 2}, {2, 3, 2}, {2, 7}},
        {{1, 1, 3}, {7, 1}, {3, 2, 2}, {4, 7}},
        {{3, 1, 1}, {7, 4}, {2, 2, 3}, {1, 7}},
    };
    static final int FREE = 99;
    static int n, h, furthest;
    static int[] terms = new int[20], cannons = new int[21];
    static Map<List<Integer>, Integer> failed = new HashMap<>();
    static StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    static int top(int col) {
        return 32 - Integer.numberOfLeadingZeros(col);
    }

    static boolean wins(int i, int[] field, int budget) {
        if (i >= n) return true;
        furthest = Math.max(furthest, i);
        int[] f = field.clone();
        for (int c = 0; c < 4; c++)
            while (Integer.bitCount(f[c]) > cannons[i] + 1) f[c] &= f[c] - 1;
        List<Integer> key = List.of(i, f[0], f[1], f[2], f[3]);
        if (failed.getOrDefault(key, -1) >= budget) return false;
        if (terms[i] == -2 && wins(i + 2, f, budget)) return true;
        for (int c = 0; terms[i] == -1 && c < 4; c++) {
            if (c > 0 && f[c] == f[c - 1]) continue;
            int[] g = f.clone();
            g[c] = 0;
            if (wins(i + 1, g, budget)) return true;
        }
        for (int r = 0; terms[i] == -1 && r < h; r++) {
            int[] g = new int[4];
            for (int c = 0; c < 4; c++) g[c] = f[c] % (1 << r) | f[c] >> (r + 1) << r;
            if (wins(i + 1, g, budget)) return true;
        }
        if (terms[i] < 0 && wins(i + 1, f, budget)) return true;
        for (int turns = 0; terms[i] > 0 && turns <= Math.min(3, budget); turns++) {
            int[] shape = SHAPES[terms[i] - 1][turns];
            for (int x = 0; x + shape.length <= 4; x++) {
                int y = 0;
                for (int c = 0; c < shape.length; c++)
                    y = Math.max(y, top(f[x + c]) - Integer.numberOfTrailingZeros(shape[c]));
                if (y + 5 - shape.length > h) continue;
                int[] g = f.clone();
                for (int c = 0; c < shape.length; c++) g[x + c] |= shape[c] << y;
                if (wins(i + 1, g, budget == FREE ? FREE : budget - turns)) return true;
            }
        }
        failed.put(key, budget);
        return false;
    }

    static String solve() {
        failed.clear();
        cannons[n] = furthest = 0;
        for (int i = n - 1; i >= 0; i--) cannons[i] = cannons[i + 1] + (terms[i] == -1 ? 1 : 0);
        if (!wins(0, new int[4], FREE)) return "Lose at " + (furthest + 1);
        int budget = 0;
        while (!wins(0, new int[4], budget)) budget++;
        return "Win, rotation: " + budget;
    }

    static int next() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    public static void main(String[] args) throws IOException {
        PrintWriter out = new PrintWriter(System.out);
        for (int cases = next(); cases > 0; cases--) {
            n = next();
            h = next();
            for (int i = 0; i < n; i++) terms[i] = next();
            out.println(solve());
        }
        out.flush();
    }
}
