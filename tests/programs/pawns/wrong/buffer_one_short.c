// Wrong: the buffer keeps 399 squares, so a 20 by 20 board loses a pawn in its last corner.
// Fails on about one in 25,000 uniformly random cases.
#include <stdio.h>
#include <string.h>

int main(void) {
    int cases;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases--) {
        int n, m, white[20] = {0}, black[20] = {0};
        if (scanf("%d %d", &n, &m) != 2) return 1;
        char board[400] = "", row[32];
        for (int r = 0; r < n && scanf("%31s", row) == 1; r++)
            strncat(board, row, sizeof board - 1 - strlen(board));
        for (int i = 0; board[i]; i++) {
            if (board[i] == 'W') white[i % m] = i / m;
            if (board[i] == 'B') black[i % m] = i / m;
        }
        int ups = 0, nim = 0;
        for (int c = 0; c < m; c++) {
            int gap = white[c] - black[c] - 1;
            int lead = (white[c] == n - 1) - (black[c] == 0);
            if (gap <= 0) continue;
            if (gap == n - 2) nim ^= gap <= 2 ? gap : 0;
            else nim ^= gap & 1;
            ups += lead * (gap - 1);
        }
        puts(ups > 0 || (ups == 0 && nim) || (ups == -1 && nim == 1) ? "White wins" : "Black wins");
    }
    return 0;
}
