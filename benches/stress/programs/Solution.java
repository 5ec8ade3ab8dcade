import java.util.Scanner;

/** The greatest sum of a stretch, by Kadane's method. */
public class Solution {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int cases = in.nextInt(); cases > 0; cases--) {
            long best = Long.MIN_VALUE, ending = 0;
            for (int n = in.nextInt(); n > 0; n--) {
                ending = Math.max(ending, 0) + in.nextLong();
                best = Math.max(best, ending);
            }
            System.out.println(best);
        }
    }
}
