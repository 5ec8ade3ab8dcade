#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<long long> a(n);
    for (auto& x : a) scanf("%lld", &x);
    long long best = 0;
    for (int l = 0; l < n; l++) {
        long long low = a[l];
        for (int r = l; r < n; r++) {
            low = min(low, a[r]);
            best = max(best, low * (r - l + 1));
        }
    }
    printf("%lld\n", best);
}
