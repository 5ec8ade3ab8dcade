// Worst case: 20,000 multiples of 20753, over and over, share one bucket.
#include <cstdio>
#include <unordered_map>

int main() {
    int n, k;
    scanf("%d %d", &n, &k);
    std::unordered_map<int, int> seen;
    long long pairs = 0;
    while (n--) {
        int x;
        scanf("%d", &x);
        auto it = seen.find(k - x);
        if (it != seen.end()) pairs += it->second;
        seen[x]++;
    }
    printf("%lld\n", pairs);
}
