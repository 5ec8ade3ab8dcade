// Undefined behaviour: the edge arrays hold each edge only once, too few for a tree of over 100003 nodes.
#include <algorithm>
#include <cstdio>
using namespace std;

const int N = 200005;
int head[N], after[N], target[N], edges, parent[N], order[N];
long long w[N];

void add(int u, int v) { target[++edges] = v, after[edges] = head[u], head[u] = edges; }

int main() {
    int n, seen = 0;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) scanf("%lld", &w[i]);
    for (int i = 1, u, v; i < n; i++) scanf("%d %d", &u, &v), add(u, v), add(v, u);
    order[seen++] = 1;
    for (int i = 0; i < seen; i++)
        for (int u = order[i], e = head[u]; e; e = after[e])
            if (target[e] != parent[u]) parent[target[e]] = u, order[seen++] = target[e];
    long long best = 0;
    for (int i = n - 1; i > 0; i--) best = max(best, w[order[i]]), w[parent[order[i]]] += w[order[i]];
    printf("%lld\n", best);
}
