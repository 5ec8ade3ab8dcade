#include <cstdio>
#include <cstdlib>

int draw(int low, int high) { return low + rand() % (high - low + 1); }

int main(int, char** argv) {
    srand(atoi(argv[1]));
    int n = draw(2, 8), m = draw(1, 15);
    printf("%d %d\n", n, m);
    while (m--) printf("%d %d %d\n", draw(1, n), draw(1, n), draw(1, 100));
}
