// The right twin of wrong/hash_table.cpp.
#include <cstdio>
#include <map>

int main() {
    int n, k;
    scanf("%d %d", &n, &k);
    std::map<int, int> seen;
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
