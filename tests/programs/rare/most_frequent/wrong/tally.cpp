// Worst case: all keys share a bucket of the unordered_map, for multiples of 85229 or 172933.
#include <cstdio>
#include <unordered_map>
#include <vector>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<long long> a(n);
    for (auto& x : a) scanf("%lld", &x);
    unordered_map<long long, int> times;
    for (long long x : a) times[x]++;
    long long best = 0;
    int most = 0;
    for (auto& entry : times)
        if (entry.second > most || (entry.second == most && entry.first < best))
            best = entry.first, most = entry.second;
    printf("%lld\n", best);
}
