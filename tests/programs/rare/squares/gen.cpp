#include <cstdio>
#include <cstdlib>

int draw(int low, int high) { return low + rand() % (high - low + 1); }

int main(int, char** argv) {
    srand(atoi(argv[1]));
    int l = draw(1, 1000);
    printf("%d %d\n", l, draw(l, 1000));
}
