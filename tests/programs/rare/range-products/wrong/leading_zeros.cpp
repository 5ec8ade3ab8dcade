// Undefined behaviour: __builtin_clz(0) when l = r, although its result isn't used.
#include <cstdio>

const int MOD = 1000000007, LEVELS = 17, N = 1 << LEVELS;
int a[N], table[LEVELS][N];

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    for (int level = 0; level < LEVELS; level++) {
        int half = 1 << level;
        for (int middle = half; middle < n; middle += 2 * half) {
            long long left = 1, right = 1;
            for (int i = 0; i < half; i++) {
                table[level][middle - 1 - i] = left = left * a[middle - 1 - i] % MOD;
                table[level][middle + i] = right = right * a[middle + i] % MOD;
            }
        }
    }
    for (int l, r; q--;) {
        scanf("%d %d", &l, &r);
        l--, r--;
        int level = 31 - __builtin_clz(l ^ r);
        if (l == r) printf("%d\n", a[l] % MOD);
        else printf("%lld\n", 1LL * table[level][l] * table[level][r] % MOD);
    }
}
