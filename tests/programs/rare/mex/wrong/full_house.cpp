// Undefined behaviour: reads seen[n] when the list is a permutation of 0 to n - 1.
#include <cstdio>
#include <vector>

int main() {
    int t, n;
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        std::vector<int> seen(n);
        for (int i = 0, x; i < n; i++) {
            scanf("%d", &x);
            if (x < n) seen[x] = 1;
        }
        int mex = 0;
        while (seen[mex] && mex < n) mex++;
        printf("%d\n", mex);
    }
}
