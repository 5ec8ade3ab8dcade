#include <cstdio>
#include <cstdlib>

int draw(int low, int high) { return low + rand() % (high - low + 1); }

int main(int, char** argv) {
    srand(atoi(argv[1]));
    int n = draw(1, 8);
    printf("%d\n", n);
    while (n--) {
        int l = draw(0, 999);
        printf("%d %d\n", l, draw(l + 1, 1000));
    }
}
