#include <cstdio>
#include <map>
#include <vector>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<long long> a(n);
    for (auto& x : a) scanf("%lld", &x);
    map<long long, int> times;
    for (long long x : a) times[x]++;
    long long best = 0;
    int most = 0;
    for (auto& entry : times)
        if (entry.second > most || (entry.second == most && entry.first < best))
            best = entry.first, most = entry.second;
    printf("%lld\n", best);
}
