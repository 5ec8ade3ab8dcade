#include <cstdio>
#include <cstdlib>

int draw(int low, int high) { return low + rand() % (high - low + 1); }

int main(int, char** argv) {
    srand(atoi(argv[1]));
    int t = draw(1, 5);
    printf("%d\n", t);
    while (t--) printf("%d %d\n", draw(2, 10), draw(1, 1000));
}
