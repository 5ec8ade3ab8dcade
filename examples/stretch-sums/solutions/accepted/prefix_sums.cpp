#include <cstdio>
#include <map>

int main() {
    long long n, k, sum = 0, stretches = 0;
    scanf("%lld %lld", &n, &k);
    std::map<long long, int> prefixes{{0, 1}};
    for (long long value; n-- && scanf("%lld", &value) == 1;) {
        sum += value;
        if (auto found = prefixes.find(sum - k); found != prefixes.end()) stretches += found->second;
        prefixes[sum]++;
    }
    printf("%lld\n", stretches);
}
