#include <cstdio>
#include <cstdlib>
#include <vector>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<long long> a(n);
    for (auto& x : a) scanf("%lld", &x);
    long long best = -1;
    for (long long target : a) {
        long long moves = 0;
        for (long long x : a) moves += llabs(x - target);
        if (best < 0 || moves < best) best = moves;
    }
    printf("%lld\n", best);
}
