// The right twin of wrong/OneModulus.java.
import java.io.*;
import java.util.*;

public class OneModulus {
    static long[] hashes(String s, int k, long base, long mod) {
        long power = 1;
        for (int i = 0; i < k; i++) power = power * base % mod;
        long[] prefix = new long[s.length() + 1], window = new long[s.length() - k + 1];
        for (int i = 0; i < s.length(); i++) prefix[i + 1] = (prefix[i] * base + s.charAt(i)) % mod;
        for (int i = 0; i < window.length; i++)
            window[i] = Math.floorMod(prefix[i + k] - prefix[i] * power, mod);
        return window;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int k = Integer.parseInt(in.readLine().split(" ")[1]);
        String s = in.readLine();
        long[] first = hashes(s, k, 911_382_323, 1_000_000_007);
        long[] second = hashes(s, k, 972_663_749, 2_000_000_011);
        Set<Long> seen = new HashSet<>();
        for (int i = 0; i < first.length; i++) seen.add(first[i] << 32 | second[i]);
        System.out.println(seen.size());
    }
}
