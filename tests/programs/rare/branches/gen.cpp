#include <cstdio>
#include <cstdlib>

int draw(int low, int high) { return low + rand() % (high - low + 1); }

int main(int, char** argv) {
    srand(atoi(argv[1]));
    int n = draw(2, 10);
    printf("%d\n", n);
    for (int i = 1; i <= n; i++) printf("%d%c", draw(1, 100), i < n ? ' ' : '\n');
    for (int v = 2; v <= n; v++) printf("%d %d\n", draw(1, v - 1), v);
}
