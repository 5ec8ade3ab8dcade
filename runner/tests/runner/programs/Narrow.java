import java.util.*;
import java.util.function.IntConsumer;

/** Prints the sum of the squares in three ways, amid uses of int that must go on compiling. */
public class Narrow {
    static final int ONE = 1;
    static int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }
    static long gcd(long a, long b) { return b == 0 ? a : gcd(b, a % b); }
    static void sort(int[] a) { Arrays.sort(a); }
    static void sort(long[] a) { Arrays.sort(a); }
    static int square(int x) { return x * x; }

    static class Pair implements Comparable<Pair> {
        int a, b;
        Pair(int a, int b) { this.a = a; this.b = b; }
        public int compareTo(Pair other) { return a - other.a; }
        public int hashCode() { return a * 31 + b; }
    }

    public static void main(String[] words) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), sum = 0;
        int[] a = new int[n + ONE], prefix = {0, n - n};
        List<Integer> list = new ArrayList<>();
        Map<Integer, Integer> counts = new HashMap<>();
        PriorityQueue<int[]> queue = new PriorityQueue<>((x, y) -> x[0] - y[0]);
        IntConsumer count = x -> prefix[1]++;
        long product = 0;
        for (int i = 0; i < n; i++) {
            a[i] = in.nextInt();
            list.add(a[i]);
            counts.put(a[i], counts.getOrDefault(a[i], 0) + 1);
            queue.add(new int[] {a[i], i});
            count.accept(i);
            switch (i % 2) { case ONE: new Pair(i, n >>> 1); }
            prefix[0] = prefix[0] + square(a[i]);
            product += list.get(i) * list.get(i);
        }
        sort(a);
        var last = n - 1;
        last = n > 0 ? gcd(n, last) : -ONE;
        char letter = 'a' + ONE;
        for (int x : a) sum += x * x;
        System.out.println(Math.max(sum, 0) + " " + prefix[0] + " " + product + letter + "abc".charAt(last));
    }
}
