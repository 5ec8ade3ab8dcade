#include <cstdio>

int a[200000];

int main() {
    int n, k;
    scanf("%d %d", &n, &k);
    long long pairs = 0;
    for (int i = 0; i < n; i++) {
        scanf("%d", &a[i]);
        for (int j = 0; j < i; j++) pairs += a[i] + a[j] == k;
    }
    printf("%lld\n", pairs);
}
