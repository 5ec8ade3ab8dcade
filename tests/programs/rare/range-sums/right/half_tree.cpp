// The right twin of wrong/half_tree.cpp.
#include <cstdio>

const int N = 200005;
long long tree[4 * N];

void put(int v, int l, int r, int i, int x) {
    if (l == r) {
        tree[v] = x;
        return;
    }
    int m = (l + r) / 2;
    if (i <= m) put(2 * v, l, m, i, x);
    else put(2 * v + 1, m + 1, r, i, x);
    tree[v] = tree[2 * v] + tree[2 * v + 1];
}

long long sum(int v, int l, int r, int from, int to) {
    if (to < l || r < from) return 0;
    if (from <= l && r <= to) return tree[v];
    int m = (l + r) / 2;
    return sum(2 * v, l, m, from, to) + sum(2 * v + 1, m + 1, r, from, to);
}

int main() {
    int n, q, type, x, y;
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) {
        scanf("%d", &x);
        put(1, 1, n, i, x);
    }
    while (q--) {
        scanf("%d %d %d", &type, &x, &y);
        if (type == 1) put(1, 1, n, x, y);
        else printf("%lld\n", sum(1, 1, n, x, y));
    }
}
