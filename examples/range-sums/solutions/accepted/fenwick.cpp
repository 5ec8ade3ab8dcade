#include <cstdio>

int n, q;
long long a[200001], tree[200001];

void add(int i, long long x) {
    for (; i <= n; i += i & -i) tree[i] += x;
}

long long prefix(int i) { return i ? tree[i] + prefix(i & (i - 1)) : 0; }

int main() {
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) scanf("%lld", &a[i]), add(i, a[i]);
    for (int kind, x, y; q-- && scanf("%d %d %d", &kind, &x, &y) == 3;) {
        if (kind == 1) add(x, y - a[x]), a[x] = y;
        else printf("%lld\n", prefix(y) - prefix(x - 1));
    }
}
