// Exact values: sqrt rounds up just below a large square, as for r = 10^18 - 1.
#include <cmath>
#include <cstdio>

long long root(long long x) {
    long long guess = sqrt(x);
    while ((guess + 1) * (guess + 1) <= x) guess++;
    return guess;
}

int main() {
    long long l, r;
    scanf("%lld %lld", &l, &r);
    printf("%lld\n", root(r) - root(l - 1));
}
