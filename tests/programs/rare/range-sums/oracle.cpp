#include <cstdio>

int a[200001];

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) scanf("%d", &a[i]);
    while (q--) {
        int type, x, y;
        scanf("%d %d %d", &type, &x, &y);
        if (type == 1) {
            a[x] = y;
            continue;
        }
        long long sum = 0;
        for (int i = x; i <= y; i++) sum += a[i];
        printf("%lld\n", sum);
    }
}
