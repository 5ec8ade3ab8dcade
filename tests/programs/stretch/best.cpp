#include <cstdio>
#include <algorithm>
#define rep(i, n) for (int i = 0; i < (n); i++)
typedef long long ll;
const int N = 2005;
int a[N];
int main() {
    int n;
    scanf("%d", &n);
    rep(i, n) scanf("%d", &a[i]);
    ll best = -1e18, run = 0;
    rep(i, n) {
        if (run < 0)
            run = 0;
        run += a[i];
        best = std::max(best, run);
    }
    printf("%lld\n", best);
}
