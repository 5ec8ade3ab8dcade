import java.util.Scanner;
public class Best {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        long best = -1000000000000L, run = 0;
        for (int i = 0; i < n; i++) {
            long a = in.nextLong();
            if (run < 0)
                run = 0;
            run += a;
            best = Math.max(best, run);
        }
        System.out.println(best);
    }
}
