import java.io.*;
import java.util.*;

class Main {
    static BufferedReader in = new BufferedReader(new InputStreamReader(System.in));

    public static void main(String[] args) throws IOException {
        String s = in.readLine(), p = in.readLine();
        int n = s.length(), m = p.length(), found = 0;
        char[] both = (p + "#" + s).toCharArray();
        int[] border = new int[n + m + 1];
        for (int i = 1, k = 0; i < both.length; i++) {
            while (k > 0 && both[i] != both[k]) k = border[k - 1];
            if (both[i] == both[k]) k++;
            border[i] = k;
            if (k == m) found++;
        }
        System.out.println(found);
    }
}
