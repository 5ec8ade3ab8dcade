// The right twin of wrong/short_sieve.cpp.
#include <cstdio>

const int N = 1000000;
bool composite[N + 1];
int primes[N], count;

int main() {
    for (int p = 2; p <= N; p++) {
        if (composite[p]) continue;
        primes[count++] = p;
        for (int multiple = 2 * p; multiple <= N; multiple += p) composite[multiple] = true;
    }
    int t;
    scanf("%d", &t);
    while (t--) {
        long long n;
        scanf("%lld", &n);
        bool prime = true;
        for (int i = 0; i < count && primes[i] < n && prime; i++) prime = n % primes[i] != 0;
        puts(prime ? "YES" : "NO");
    }
}
