#include <cstdio>
#include <cstdlib>

int draw(int low, int high) { return low + rand() % (high - low + 1); }

int main(int, char** argv) {
    srand(atoi(argv[1]));
    printf("%d %d %d %d\n", draw(1, 100), draw(1, 100), draw(1, 100), draw(1, 100));
}
