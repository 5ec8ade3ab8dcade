#include <cstdio>

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        long long b, n;
        scanf("%lld %lld", &b, &n);
        int e = 0;
        for (__int128 power = b; power <= n; power *= b) e++;
        printf("%d\n", e);
    }
}
