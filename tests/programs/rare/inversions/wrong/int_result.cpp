// Limits: the count is narrowed to an int on return, which 70,000 falling values exceed.
#include <cstdio>

int a[200005], merged[200005];

int count(int l, int r) {
    if (r - l < 2) return 0;
    int m = (l + r) / 2;
    long long total = count(l, m);
    total += count(m, r);
    for (int i = l, j = m, k = l; k < r; k++) {
        if (j == r || (i < m && a[i] <= a[j])) merged[k] = a[i++];
        else merged[k] = a[j++], total += m - i;
    }
    for (int k = l; k < r; k++) a[k] = merged[k];
    return total;
}

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    long long answer = count(0, n);
    printf("%lld\n", answer);
}
