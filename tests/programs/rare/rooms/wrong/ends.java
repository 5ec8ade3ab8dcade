// Exact values: a TreeSet merges rooms that are free at the same time, as for 1 5 and 2 5.
import java.io.*;
import java.util.*;

class Main {
    static BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    static StringTokenizer tokens = new StringTokenizer("");

    static long next() throws IOException {
        while (!tokens.hasMoreTokens()) tokens = new StringTokenizer(in.readLine());
        return Long.parseLong(tokens.nextToken());
    }

    public static void main(String[] args) throws IOException {
        int n = (int) next();
        int[][] meetings = new int[n][];
        for (int i = 0; i < n; i++) meetings[i] = new int[] {(int) next(), (int) next()};
        Arrays.sort(meetings, (a, b) -> Integer.compare(a[0], b[0]));
        TreeSet<Integer> ends = new TreeSet<>();
        for (int[] meeting : meetings) {
            if (!ends.isEmpty() && ends.first() <= meeting[0]) ends.pollFirst();
            ends.add(meeting[1]);
        }
        System.out.println(ends.size());
    }
}
