// Wrong: an unsigned gap of 0, less one, indexes far outside an array, and it crashes.
// Fails on most uniformly random cases.
#include <stdio.h>

int main(void) {
    int cases;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases--) {
        int n, m, white[20] = {0}, black[20] = {0};
        if (scanf("%d %d", &n, &m) != 2) return 1;
        for (int r = 0; r < n; r++)
            for (int c = 0; c < m; c++) {
                char square;
                if (scanf(" %c", &square) != 1) return 1;
                if (square == 'W') white[c] = r;
                if (square == 'B') black[c] = r;
            }
        int ups = 0, nim = 0, leads[18] = {0};
        for (int c = 0; c < m; c++) {
            unsigned gap = white[c] - black[c] - 1;
            int lead = (white[c] == n - 1) - (black[c] == 0);
            if (gap + 2 == (unsigned)n) nim ^= gap <= 2 ? gap : 0;
            else nim ^= gap & 1;
            leads[gap - 1] += lead;
        }
        for (int spare = 0; spare < 18; spare++) ups += spare * leads[spare];
        puts(ups > 0 || (ups == 0 && nim) || (ups == -1 && nim == 1) ? "White wins" : "Black wins");
    }
    return 0;
}
