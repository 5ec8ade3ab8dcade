#include <cstdio>
#include <cstdlib>

int draw(int low, int high) { return low + rand() % (high - low + 1); }

int main(int, char** argv) {
    srand(atoi(argv[1]));
    int n = draw(1, 20);
    printf("%d\n", n);
    while (n--) putchar("()"[draw(0, 1)]);
    putchar('\n');
}
