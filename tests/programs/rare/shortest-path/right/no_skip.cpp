// The right twin of wrong/no_skip.cpp.
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

const long long INF = 1e18;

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
    heap.push({dist[1] = 0, 1});
    while (!heap.empty()) {
        int u = heap.top().second;
        bool stale = -heap.top().first > dist[u];
        heap.pop();
        if (stale) continue;
        for (auto [v, w] : out[u]) {
            if (dist[u] + w < dist[v]) {
                dist[v] = dist[u] + w;
                heap.push({-dist[v], v});
            }
        }
    }
    printf("%lld\n", dist[n] == INF ? -1 : dist[n]);
}
