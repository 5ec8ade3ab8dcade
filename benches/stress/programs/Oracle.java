import java.util.Scanner;

/** The greatest sum of a stretch, by prefix sums. */
public class Oracle {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int cases = in.nextInt(); cases > 0; cases--) {
            long best = Long.MIN_VALUE, sum = 0, least = 0;
            for (int n = in.nextInt(); n > 0; n--) {
                sum += in.nextLong();
                best = Math.max(best, sum - least);
                least = Math.min(least, sum);
            }
            System.out.println(best);
        }
    }
}
