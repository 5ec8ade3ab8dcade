// The right twin of wrong/half_read.cpp.
#include <cstdio>

long long a[200005], merged[200005];

long long count(int l, int r) {
    if (r - l < 2) return 0;
    int m = (l + r) / 2;
    long long total = count(l, m) + count(m, r);
    for (int i = l, j = m, k = l; k < r; k++) {
        if (j == r || (i < m && a[i] <= a[j])) merged[k] = a[i++];
        else merged[k] = a[j++], total += m - i;
    }
    for (int k = l; k < r; k++) a[k] = merged[k];
    return total;
}

int main() {
    long long n;
    scanf("%lld", &n);
    for (long long i = 0; i < n; i++) scanf("%lld", &a[i]);
    printf("%lld\n", count(0, n));
}
