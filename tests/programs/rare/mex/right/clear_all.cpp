// The right twin of wrong/clear_all.cpp.
#include <cstdio>
#include <cstring>

long long count[1000005];

int main() {
    int t, n;
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        memset(count, 0, (n + 1) * sizeof count[0]);
        for (int i = 0, x; i < n; i++) {
            scanf("%d", &x);
            count[x]++;
        }
        int mex = 0;
        while (count[mex]) mex++;
        printf("%d\n", mex);
    }
}
