#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<long long> a(n);
    for (auto& x : a) scanf("%lld", &x);
    vector<int> part(n);
    iota(part.begin(), part.end(), 0);
    for (int i = 1, u, v; i < n; i++) {
        scanf("%d %d", &u, &v);
        if (u == 1 || v == 1) continue;
        int from = part[u - 1], to = part[v - 1];
        for (int& p : part)
            if (p == from) p = to;
    }
    vector<long long> weight(n);
    for (int i = 1; i < n; i++) weight[part[i]] += a[i];
    printf("%lld\n", *max_element(weight.begin(), weight.end()));
}
