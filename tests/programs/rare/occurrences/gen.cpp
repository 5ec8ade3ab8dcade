#include <cstdio>
#include <cstdlib>

int draw(int low, int high) { return low + rand() % (high - low + 1); }

int main(int, char** argv) {
    srand(atoi(argv[1]));
    int lengths[] = {draw(5, 20), draw(1, 3)};
    for (int length : lengths) {
        while (length--) putchar('a' + draw(0, 2));
        putchar('\n');
    }
}
