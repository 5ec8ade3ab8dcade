// Large sizes: accumulate sums in an int, as for the values 0 and 10^12.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<long long> a(n);
    for (auto& x : a) scanf("%lld", &x);
    sort(a.begin(), a.end());
    long long lower = accumulate(a.begin(), a.begin() + n / 2, 0);
    long long upper = accumulate(a.end() - n / 2, a.end(), 0);
    printf("%lld\n", upper - lower);
}
