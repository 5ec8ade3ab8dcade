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
    long long lower = accumulate(a.begin(), a.begin() + n / 2, 0LL);
    long long upper = accumulate(a.end() - n / 2, a.end(), 0LL);
    printf("%lld\n", upper - lower);
}
