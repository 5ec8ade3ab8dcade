#include <cstdio>

int a[100001];

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) scanf("%d", &a[i]);
    for (int l, r; q--;) {
        scanf("%d %d", &l, &r);
        long long product = 1;
        for (int i = l; i <= r; i++) product = product * a[i] % 1000000007;
        printf("%lld\n", product);
    }
}
