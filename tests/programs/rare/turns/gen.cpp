#include <cstdio>
#include <cstdlib>

int draw(int low, int high) { return low + rand() % (high - low + 1); }

int main(int, char** argv) {
    srand(atoi(argv[1]));
    int t = draw(1, 5);
    printf("%d\n", t);
    while (t--) {
        int p[6];
        do {
            for (int& x : p) x = draw(-100, 100);
        } while (p[0] == p[2] && p[1] == p[3]);
        for (int i = 0; i < 6; i++) printf("%d%c", p[i], i < 5 ? ' ' : '\n');
    }
}
