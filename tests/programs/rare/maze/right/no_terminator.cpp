// The right twin of wrong/no_terminator.cpp.
#include <cstdio>

const int DR[] = {1, -1, 0, 0}, DC[] = {0, 0, 1, -1};
char g[500][501];
int steps[500][500], cells[250000];

int main() {
    int h, w, count = 1;
    scanf("%d %d", &h, &w);
    for (int r = 0; r < h; r++) scanf("%s", g[r]);
    steps[0][0] = 1;
    for (int i = 0; i < count; i++) {
        int r = cells[i] / w, c = cells[i] % w;
        for (int d = 0; d < 4; d++) {
            int y = r + DR[d], x = c + DC[d];
            if (y < 0 || x < 0 || y >= h || x >= w || g[y][x] == '#' || steps[y][x]) continue;
            steps[y][x] = steps[r][c] + 1;
            cells[count++] = y * w + x;
        }
    }
    printf("%d\n", steps[h - 1][w - 1] - 1);
}
