// Exact values: a distance of exactly 1,000,000,007 is taken for "not reached".
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

const long long INF = 1e9 + 7;

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    vector<vector<pair<int, int>>> out(n + 1);
    for (int u, v, w; m--;) {
        scanf("%d %d %d", &u, &v, &w);
        out[u].push_back({v, w});
    }
    vector<long long> dist(n + 1, INF);
    priority_queue<pair<long long, int>> heap;
    heap.push({0, 1});
    while (!heap.empty()) {
        auto [negated, u] = heap.top();
        heap.pop();
        if (dist[u] != INF) continue;
        dist[u] = -negated;
        for (auto [v, w] : out[u])
            if (dist[v] == INF) heap.push({negated - w, v});
    }
    printf("%lld\n", dist[n] == INF ? -1 : dist[n]);
}
