// Large sizes: the area is multiplied as an int, as for three bars of 10^9.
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
        int[] h = new int[n + 2];
        for (int i = 1; i <= n; i++) h[i] = (int) next();
        long best = 0;
        int[] stack = new int[n + 2];
        int top = 0;
        for (int i = 1; i <= n + 1; i++) {
            while (top > 0 && h[stack[top]] >= h[i]) {
                int height = h[stack[top--]];
                best = Math.max(best, height * (i - stack[top] - 1));
            }
            stack[++top] = i;
        }
        System.out.println(best);
    }
}
