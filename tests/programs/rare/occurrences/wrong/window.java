// Worst case: String.hashCode confuses the Thue-Morse string of 256 letters with its complement.
import java.io.*;
import java.util.*;

class Main {
    static BufferedReader in = new BufferedReader(new InputStreamReader(System.in));

    public static void main(String[] args) throws IOException {
        String s = in.readLine(), p = in.readLine();
        int n = s.length(), m = p.length(), found = 0;
        int wanted = p.hashCode(), power = 1, window = 0;
        for (int i = 0; i < m; i++) power *= 31;
        for (int i = 0; i < n; i++) {
            window = window * 31 + s.charAt(i);
            if (i >= m) window -= power * s.charAt(i - m);
            if (i >= m - 1 && window == wanted) found++;
        }
        System.out.println(found);
    }
}
