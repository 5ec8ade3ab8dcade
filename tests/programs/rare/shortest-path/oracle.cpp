#include <cstdio>

const long long FAR = 1e18;
int from[200000], to[200000], weight[200000];
long long dist[100001];

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int e = 0; e < m; e++) scanf("%d %d %d", &from[e], &to[e], &weight[e]);
    for (int v = 2; v <= n; v++) dist[v] = FAR;
    for (int round = 1; round < n; round++)
        for (int e = 0; e < m; e++)
            if (dist[from[e]] + weight[e] < dist[to[e]]) dist[to[e]] = dist[from[e]] + weight[e];
    printf("%lld\n", dist[n] == FAR ? -1 : dist[n]);
}
