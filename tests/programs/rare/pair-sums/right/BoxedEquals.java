// The right twin of wrong/BoxedEquals.java.
import java.io.*;
import java.util.*;

public class BoxedEquals {
    static final StreamTokenizer IN =
            new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    static int next() throws IOException {
        IN.nextToken();
        return (int) IN.nval;
    }

    public static void main(String[] args) throws IOException {
        int n = next(), k = next();
        List<Integer> a = new ArrayList<>();
        for (int i = 0; i < n; i++) a.add(next());
        Collections.sort(a);
        int[] value = new int[n];
        long[] count = new long[n];
        int runs = 0;
        for (int i = 0; i < n; i++) {
            boolean same = i > 0 && a.get(i).equals(a.get(i - 1));
            if (!same) value[runs++] = a.get(i);
            count[runs - 1]++;
        }
        long pairs = 0;
        for (int i = 0, j = runs - 1; i <= j; ) {
            int sum = value[i] + value[j];
            if (sum == k) pairs += i == j ? count[i] * (count[i] - 1) / 2 : count[i] * count[j];
            if (sum <= k) i++;
            if (sum >= k) j--;
        }
        System.out.println(pairs);
    }
}
