// The right twin of wrong/loose_order.cpp.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<int> a(n), tree(n + 1);
    for (int& x : a) scanf("%d", &x);
    vector<int> sorted = a;
    sort(sorted.begin(), sorted.end(), [](int x, int y) { return x < y; });
    long long count = 0;
    for (int i = n - 1; i >= 0; i--) {
        int rank = lower_bound(sorted.begin(), sorted.end(), a[i]) - sorted.begin();
        for (int j = rank; j > 0; j -= j & -j) count += tree[j];
        for (int j = rank + 1; j <= n; j += j & -j) tree[j]++;
    }
    printf("%lld\n", count);
}
