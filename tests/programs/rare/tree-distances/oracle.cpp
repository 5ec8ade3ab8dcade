#include <cstdio>
#include <vector>

std::vector<int> adjacent[200001];

long long depths(int v, int parent, int depth) {
    long long sum = depth;
    for (int u : adjacent[v])
        if (u != parent) sum += depths(u, v, depth + 1);
    return sum;
}

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 1, u, v; i < n; i++) {
        scanf("%d %d", &u, &v);
        adjacent[u].push_back(v);
        adjacent[v].push_back(u);
    }
    long long total = 0;
    for (int v = 1; v <= n; v++) total += depths(v, 0, 0);
    printf("%lld\n", total / 2);
}
