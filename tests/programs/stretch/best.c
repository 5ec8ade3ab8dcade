#include <stdio.h>
int a[2005];
int main(void) {
    int n;
    long long best = -1000000000000LL, run = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    for (int i = 0; i < n; i++) {
        if (run < 0)
            run = 0;
        run += a[i];
        if (run > best) best = run;
    }
    printf("%lld\n", best);
}
