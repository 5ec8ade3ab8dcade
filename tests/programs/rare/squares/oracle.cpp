#include <cstdio>

int main() {
    long long l, r, count = 0;
    scanf("%lld %lld", &l, &r);
    for (long long x = 1; x * x <= r; x++) count += x * x >= l;
    printf("%lld\n", count);
}
