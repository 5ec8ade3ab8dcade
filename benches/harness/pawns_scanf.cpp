// Pawns as a contestant would write it: the speed baseline for `gainsay solve pawns`.
#include <cstdio>

int main() {
    int cases;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases--) {
        int n, m, white[20], black[20];
        char row[32];
        if (scanf("%d %d", &n, &m) != 2) return 1;
        for (int r = 0; r < n; r++) {
            if (scanf("%31s", row) != 1) return 1;
            for (int c = 0; c < m; c++) {
                if (row[c] == 'W') white[c] = r;
                if (row[c] == 'B') black[c] = r;
            }
        }
        int ups = 0, nimber = 0;
        for (int c = 0; c < m; c++) {
            int gap = white[c] - black[c] - 1;
            bool white_home = white[c] == n - 1, black_home = black[c] == 0;
            if (white_home && black_home) {
                nimber ^= gap <= 2 ? gap : 0;
            } else if (gap > 0) {
                nimber ^= gap % 2;
                ups += (white_home - black_home) * (gap - 1);
            }
        }
        bool wins = ups > 0 || (ups == 0 && nimber != 0) || (ups == -1 && nimber == 1);
        puts(wins ? "White wins" : "Black wins");
    }
}
