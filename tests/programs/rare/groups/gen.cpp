#include <cstdio>
#include <cstdlib>

int draw(int low, int high) { return low + rand() % (high - low + 1); }

int main(int, char** argv) {
    srand(atoi(argv[1]));
    int n = draw(1, 10), q = draw(1, 10);
    printf("%d %d\n", n, q);
    while (q--) printf("%d %d\n", draw(1, n), draw(1, n));
}
