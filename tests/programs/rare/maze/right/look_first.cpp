// The right twin of wrong/look_first.cpp.
#include <cstdio>
#include <queue>

const int DR[] = {1, -1, 0, 0}, DC[] = {0, 0, 1, -1};
char g[505][505];
int steps[505][505];

int main() {
    int h, w;
    scanf("%d %d", &h, &w);
    for (int r = 0; r < h; r++) scanf("%s", g[r]);
    std::queue<int> cells;
    cells.push(0);
    steps[0][0] = 1;
    for (; !cells.empty(); cells.pop()) {
        int r = cells.front() / w, c = cells.front() % w;
        for (int d = 0; d < 4; d++) {
            int y = r + DR[d], x = c + DC[d];
            if (y < 0 || x < 0 || y >= h || x >= w || g[y][x] == '#') continue;
            if (steps[y][x]) continue;
            steps[y][x] = steps[r][c] + 1;
            cells.push(y * w + x);
        }
    }
    printf("%d\n", steps[h - 1][w - 1] - 1);
}
