// The right twin of wrong/OpenBound.java.
import java.util.*;

public class OpenBound {
    static long root(long x) {
        long low = 0, high = 1_000_000_001;
        while (high - low > 1) {
            long middle = (low + high) / 2;
            if (middle * middle <= x) low = middle;
            else high = middle;
        }
        return low;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        long l = in.nextLong(), r = in.nextLong();
        System.out.println(root(r) - root(l - 1));
    }
}
