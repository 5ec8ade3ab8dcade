#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<long long> a(n);
    for (auto& x : a) scanf("%lld", &x);
    long long best = 0, most = 0;
    for (long long x : a) {
        long long times = count(a.begin(), a.end(), x);
        if (times > most || (times == most && x < best)) best = x, most = times;
    }
    printf("%lld\n", best);
}
