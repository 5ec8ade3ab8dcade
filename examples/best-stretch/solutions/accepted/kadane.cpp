#include <algorithm>
#include <cstdio>

int main() {
    int n;
    scanf("%d", &n);
    // The best sums that end here, with nothing struck out and with one number struck out.
    long long whole = -2e18, struck = -2e18, best = -2e18;
    for (long long x; n-- && scanf("%lld", &x) == 1;) {
        struck = std::max(struck + x, whole);
        whole = std::max(whole + x, x);
        best = std::max({best, whole, struck});
    }
    printf("%lld\n", best);
}
