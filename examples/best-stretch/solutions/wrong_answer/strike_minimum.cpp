// Keeps one running stretch and strikes out its least number, but restarts it too early.
#include <algorithm>
#include <cstdio>

int main() {
    int n;
    scanf("%d", &n);
    long long sum = 0, least = 0, best = -2e18;
    int length = 0;
    for (long long x; n-- && scanf("%lld", &x) == 1;) {
        if (sum - least < 0) sum = least = length = 0;
        sum += x;
        least = std::min(least, x);
        best = std::max({best, x, ++length > 1 ? sum - least : sum});
    }
    printf("%lld\n", best);
}
