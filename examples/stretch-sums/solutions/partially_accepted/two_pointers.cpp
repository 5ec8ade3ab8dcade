// Relies on a longer stretch having a greater sum, which holds only for positive integers.
#include <cstdio>
#include <vector>

int main() {
    long long n, k, sum = 0, stretches = 0;
    scanf("%lld %lld", &n, &k);
    std::vector<long long> a(n);
    for (long long start = 0, end = 0; end < n; end++) {
        scanf("%lld", &a[end]);
        sum += a[end];
        while (sum > k) sum -= a[start++];
        stretches += sum == k;
    }
    printf("%lld\n", stretches);
}
