// Undefined behaviour: each edge is stored twice, which overruns the arrays from n = 100,006.
#include <cstdio>

const int N = 200010;
int head[N], to[N], after[N], edges;
int order[N], parent[N], below[N];

void add(int u, int v) {
    to[++edges] = v;
    after[edges] = head[u];
    head[u] = edges;
}

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 1, u, v; i < n; i++) {
        scanf("%d %d", &u, &v);
        add(u, v);
        add(v, u);
    }
    int count = 0;
    order[count++] = 1;
    for (int i = 0; i < count; i++)
        for (int v = order[i], e = head[v]; e; e = after[e])
            if (to[e] != parent[v]) parent[order[count++] = to[e]] = v;
    long long total = 0;
    for (int i = n - 1; i > 0; i--) {
        int v = order[i];
        below[parent[v]] += ++below[v];
        total += 1LL * below[v] * (n - below[v]);
    }
    printf("%lld\n", total);
}
