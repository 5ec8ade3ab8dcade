#include <cstdio>
#include <cstdlib>

int draw(int low, int high) { return low + rand() % (high - low + 1); }

int main(int, char** argv) {
    srand(atoi(argv[1]));
    int n = draw(1, 10), q = draw(1, 10);
    printf("%d %d\n", n, q);
    for (int i = 1; i <= n; i++) printf("%d%c", draw(0, 100), i < n ? ' ' : '\n');
    while (q--) {
        int l = draw(1, n);
        if (draw(0, 1)) printf("1 %d %d\n", l, draw(0, 100));
        else printf("2 %d %d\n", l, draw(l, n));
    }
}
