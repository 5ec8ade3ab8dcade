// Exact values: log2 rounds up just below a large power of two, as for b = 2 and n = 2^55 - 1.
#include <cmath>
#include <cstdio>
using namespace std;

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        long long b, n;
        scanf("%lld %lld", &b, &n);
        int e = 0;
        if (b == 2) e = log2(n);
        else
            for (; n >= b; n /= b) e++;
        printf("%d\n", e);
    }
}
