#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        long long b, n;
        scanf("%lld %lld", &b, &n);
        vector<int> digits(60);
        int length = 0;
        for (; n > 0; n /= b) digits[length++] = n % b;
        printf("%d\n", length - 1);
    }
}
