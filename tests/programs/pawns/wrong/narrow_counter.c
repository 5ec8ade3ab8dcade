// Wrong: the ups live in a bit-field of 7 bits, which wraps beyond -64 to 63.
// Fails on about one in 25,000 uniformly random cases.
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
        struct { signed ups : 7; unsigned nim : 2; } sum = {0, 0};
        for (int c = 0; c < m; c++) {
            int gap = white[c] - black[c] - 1;
            int lead = (white[c] == n - 1) - (black[c] == 0);
            if (gap == 0) continue;
            if (gap == n - 2) sum.nim ^= gap <= 2 ? gap : 0;
            else sum.nim ^= gap & 1;
            sum.ups += lead * (gap - 1);
        }
        int ups = sum.ups, nim = sum.nim;
        puts(ups > 0 || (ups == 0 && nim) || (ups == -1 && nim == 1) ? "White wins" : "Black wins");
    }
    return 0;
}
