// The right twin of wrong/SquareOfPrime.java.
import java.util.*;

public class SquareOfPrime {
    static boolean prime(long n) {
        for (int d = 2; d < 1000 && d < n; d++) if (n % d == 0) return false;
        for (long d = 1001; d * d <= n; d += 6) if (n % d == 0 || n % (d + 2) == 0) return false;
        return true;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int t = in.nextInt(); t > 0; t--) System.out.println(prime(in.nextLong()) ? "YES" : "NO");
    }
}
