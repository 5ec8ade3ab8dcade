#include <cstdio>

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        long long n;
        scanf("%lld", &n);
        bool prime = true;
        for (long long d = 2; d * d <= n && prime; d++) prime = n % d != 0;
        puts(prime ? "YES" : "NO");
    }
}
