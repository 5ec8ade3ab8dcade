// Wrong: a table of ups by gap has 15 where it should have 16.
// Fails on about one in 17,000 uniformly random cases.
import java.util.*;

public class TableTypo {
    static final int[] SPARE = {0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 15, 17};

    static boolean whiteWins(String[] rows, int n, int m) {
        int ups = 0, nim = 0;
        for (int c = 0; c < m; c++) {
            int black = 0, white = 0;
            for (int r = 0; r < n; r++) {
                if (rows[r].charAt(c) == 'B') black = r;
                if (rows[r].charAt(c) == 'W') white = r;
            }
            int gap = white - black - 1, spare = SPARE[gap];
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
        for (int t = 1; t <= cases; t++) {
            int n = in.nextInt(), m = in.nextInt();
            String[] rows = new String[n];
            for (int r = 0; r < n; r++) rows[r] = in.next();
            System.out.println(whiteWins(rows, n, m) ? "White wins" : "Black wins");
        }
    }
}
