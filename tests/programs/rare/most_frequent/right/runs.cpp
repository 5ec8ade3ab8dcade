#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<long long> a(n);
    for (auto& x : a) scanf("%lld", &x);
    sort(a.begin(), a.end());
    long long best = a[0];
    int most = 1, run = 1;
    for (int i = 1; i < n; i++) {
        run = a[i] == a[i - 1] ? run + 1 : 1;
        if (run > most) most = run, best = a[i];
    }
    printf("%lld\n", best);
}
