#include <algorithm>
#include <cstdio>
using namespace std;

int link_or_size[200001];

int root(int x) { return link_or_size[x] > 0 ? root(link_or_size[x]) : x; }

int main() {
    int n, q, u, v;
    scanf("%d %d", &n, &q);
    while (q--) {
        scanf("%d %d", &u, &v);
        u = root(u), v = root(v);
        if (u != v) {
            if (link_or_size[u] > link_or_size[v]) swap(u, v);
            link_or_size[u] += link_or_size[v] - 1;
            link_or_size[v] = u;
        }
        long long size = 1 - link_or_size[u];
        printf("%lld\n", size * (size - 1) / 2);
    }
}
