// Undefined behaviour: reads *end() when no later value reaches k - a[i], as in 1 2 with k = 9.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n, k;
    scanf("%d %d", &n, &k);
    vector<int> a;
    for (int i = 0, x; i < n; i++) {
        scanf("%d", &x);
        a.push_back(x);
    }
    sort(a.begin(), a.end());
    long long pairs = 0;
    for (int i = 0; i < n; i++) {
        auto it = lower_bound(a.begin() + i + 1, a.end(), k - a[i]);
        if (*it != k - a[i]) continue;
        pairs += upper_bound(it, a.end(), k - a[i]) - it;
    }
    printf("%lld\n", pairs);
}
