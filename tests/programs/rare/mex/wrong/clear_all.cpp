// Worst case: 100,000 tiny cases each clear the whole table.
#include <cstdio>
#include <cstring>

long long count[1000005];

int main() {
    int t, n;
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        memset(count, 0, sizeof count);
        for (int i = 0, x; i < n; i++) {
            scanf("%d", &x);
            count[x]++;
        }
        int mex = 0;
        while (count[mex]) mex++;
        printf("%d\n", mex);
    }
}
