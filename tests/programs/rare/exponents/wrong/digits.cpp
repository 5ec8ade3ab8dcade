// Undefined behaviour: the array of digits is one short, for b = 2 and n of at least 2^59.
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        long long b, n;
        scanf("%lld %lld", &b, &n);
        vector<int> digits(59);
        int length = 0;
        for (; n > 0; n /= b) digits[length++] = n % b;
        printf("%d\n", length - 1);
    }
}
