#include <cstdio>

char g[502][503];
int reached[502][502];

int main() {
    int h, w;
    scanf("%d %d", &h, &w);
    for (int r = 1; r <= h; r++) scanf("%s", g[r] + 1);
    reached[1][1] = 1;
    for (int t = 1; t < h * w; t++)
        for (int r = 1; r <= h; r++)
            for (int c = 1; c <= w; c++) {
                bool beside = reached[r - 1][c] == t || reached[r + 1][c] == t ||
                              reached[r][c - 1] == t || reached[r][c + 1] == t;
                if (beside && g[r][c] == '.' && !reached[r][c]) reached[r][c] = t + 1;
            }
    printf("%d\n", reached[h][w] - 1);
}
