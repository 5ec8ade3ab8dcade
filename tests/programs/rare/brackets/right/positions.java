import java.io.*;
import java.util.*;

class Main {
    static BufferedReader in = new BufferedReader(new InputStreamReader(System.in));

    public static void main(String[] args) throws IOException {
        int n = Integer.parseInt(in.readLine());
        String s = in.readLine();
        int[] stack = new int[300005];
        int top = 0, best = 0;
        stack[0] = -1;
        for (int i = 0; i < n; i++) {
            if (s.charAt(i) == '(') stack[++top] = i;
            else if (top == 0) stack[0] = i;
            else best = Math.max(best, i - stack[--top]);
        }
        System.out.println(best);
    }
}
