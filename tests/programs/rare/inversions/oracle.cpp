#include <cstdio>

int a[200000];

int main() {
    int n;
    scanf("%d", &n);
    long long count = 0;
    for (int j = 0; j < n; j++) {
        scanf("%d", &a[j]);
        for (int i = 0; i < j; i++) count += a[i] > a[j];
    }
    printf("%lld\n", count);
}
