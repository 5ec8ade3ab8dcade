#include <cstdio>
#include <cstdlib>

int draw(int low, int high) { return low + rand() % (high - low + 1); }

int main(int, char** argv) {
    srand(atoi(argv[1]));
    int n = draw(1, 10);
    printf("%d\n", n);
    for (int i = 1; i <= n; i++) printf("%d%c", draw(1, 100), i < n ? ' ' : '\n');
}
