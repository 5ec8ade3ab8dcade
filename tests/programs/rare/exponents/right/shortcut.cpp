#include <cstdio>

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        long long b, n;
        scanf("%lld %lld", &b, &n);
        int e = 0;
        if (b == 2) e = 63 - __builtin_clzll(n);
        else
            for (; n >= b; n /= b) e++;
        printf("%d\n", e);
    }
}
