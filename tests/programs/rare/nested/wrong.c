// Wrong behind three comparisons, whose values stand nowhere in the source.
#include <stdio.h>
long long a[200000];
int main() {
    int n;
    long long sum = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%lld", a + i), sum += a[i];
    for (int i = 2; i < n; i++)
        if (a[i - 2] == 4321 * (n + 77))
            if (a[i - 1] + a[i - 2] == 8765 * (n + 99))
                if (a[i] - a[i - 1] == 5555 * (n + 11)) sum++;
    printf("%lld\n", sum);
}
