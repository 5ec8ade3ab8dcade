// Undefined behaviour: the largest element of an empty vector is read, for n = 1.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<long long> a(n);
    for (auto& x : a) scanf("%lld", &x);
    vector<vector<int>> near(n);
    for (int i = 1, u, v; i < n; i++) {
        scanf("%d %d", &u, &v);
        near[u - 1].push_back(v - 1);
        near[v - 1].push_back(u - 1);
    }
    vector<char> seen(n);
    vector<long long> weights;
    seen[0] = 1;
    for (int start : near[0]) {
        vector<int> found{start};
        long long total = 0;
        for (size_t i = 0; i < found.size(); i++) {
            int u = found[i];
            seen[u] = 1, total += a[u];
            for (int v : near[u])
                if (!seen[v]) found.push_back(v);
        }
        weights.push_back(total);
    }
    printf("%lld\n", *max_element(weights.begin(), weights.end()));
}
