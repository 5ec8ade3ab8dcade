import java.io.*;

/** Wrong behind three comparisons, whose values stand nowhere in the source. */
public class Wrong {
    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));
        in.nextToken();
        int n = (int) in.nval;
        long[] a = new long[n];
        long sum = 0;
        for (int i = 0; i < n; i++) {
            in.nextToken();
            sum += a[i] = (long) in.nval;
        }
        for (int i = 2; i < n; i++)
            if (a[i - 2] == 4321L * (n + 77))
                if (a[i - 1] + a[i - 2] == 8765L * (n + 99))
                    if (a[i] - a[i - 1] == 5555L * (n + 11)) sum++;
        System.out.println(sum);
    }
}
