// The right twin of wrong/IntPairs.java.
import java.io.*;
import java.util.*;

public class IntPairs {
    static final StreamTokenizer IN =
            new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    static int next() throws IOException {
        IN.nextToken();
        return (int) IN.nval;
    }

    public static void main(String[] args) throws IOException {
        int n = next(), k = next();
        Map<Integer, Integer> seen = new HashMap<>();
        long pairs = 0;
        for (int i = 0; i < n; i++) {
            int x = next();
            pairs += seen.getOrDefault(k - x, 0);
            seen.merge(x, 1, Integer::sum);
        }
        System.out.println(pairs);
    }
}
