// Undefined behaviour: with l = 1 the search for the root of 0 never sets its result.
#include <cstdio>

long long root(long long x) {
    long long low = 1, high = 1000000000, best;
    while (low <= high) {
        long long middle = (low + high) / 2;
        if (middle * middle <= x) {
            best = middle;
            low = middle + 1;
        } else {
            high = middle - 1;
        }
    }
    return best;
}

int main() {
    long long l, r;
    scanf("%lld %lld", &l, &r);
    printf("%lld\n", root(r) - root(l - 1));
}
