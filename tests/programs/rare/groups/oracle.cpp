#include <cstdio>
#include <numeric>
#include <vector>
using namespace std;

int main() {
    int n, q, u, v;
    scanf("%d %d", &n, &q);
    vector<int> group(n + 1);
    iota(group.begin(), group.end(), 0);
    while (q--) {
        scanf("%d %d", &u, &v);
        int old = group[v];
        long long size = 0;
        for (int& g : group) {
            if (g == old) g = group[u];
            size += g == group[u];
        }
        printf("%lld\n", size * (size - 1) / 2);
    }
}
