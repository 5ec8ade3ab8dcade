// Wrong: stores answers from index 1 in an array of 100, so the hundredth case throws.
import java.util.*;

public class HundredCases {
    static boolean whiteWins(String[] rows, int n, int m) {
        int ups = 0, nim = 0;
        for (int c = 0; c < m; c++) {
            int black = 0, white = 0;
            for (int r = 0; r < n; r++) {
                if (rows[r].charAt(c) == 'B') black = r;
                if (rows[r].charAt(c) == 'W') white = r;
            }
            int gap = white - black - 1, spare = Math.max(gap - 1, 0);
            if (gap == n - 2) nim ^= gap > 2 ? 0 : gap;
            else nim ^= gap % 2;
            if (white == n - 1) ups += spare;
            if (black == 0) ups -= spare;
        }
        return ups > 0 || ups == 0 && nim != 0 || ups == -1 && nim == 1;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int cases = in.nextInt();
        String[] answers = new String[100];
        for (int t = 1; t <= cases; t++) {
            int n = in.nextInt(), m = in.nextInt();
            String[] rows = new String[n];
            for (int r = 0; r < n; r++) rows[r] = in.next();
            answers[t] = whiteWins(rows, n, m) ? "White wins" : "Black wins";
        }
        for (int t = 1; t <= cases; t++) System.out.println(answers[t]);
    }
}
