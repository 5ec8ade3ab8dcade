#include <cstdio>
#include <cstdlib>

int draw(int low, int high) { return low + rand() % (high - low + 1); }

int main(int, char** argv) {
    srand(atoi(argv[1]));
    int h = draw(1, 6), w = draw(1, 6);
    printf("%d %d\n", h, w);
    for (int cell = 1; cell <= h * w; cell++) {
        putchar(cell == 1 || cell == h * w || draw(0, 3) ? '.' : '#');
        if (cell % w == 0) puts("");
    }
}
