// Worst case: the halves of a Thue-Morse string of 2,048 letters collide modulo 2^64.
#include <algorithm>
#include <cstdio>
using Hash = unsigned long long;

const Hash BASE = 131;
char s[500005];
Hash prefix[500005], window[500005];

Hash times(Hash x, Hash y) { return x * y; }

int main() {
    int n, k;
    scanf("%d %d %s", &n, &k, s);
    Hash power = 1;
    for (int i = 0; i < k; i++) power = times(power, BASE);
    for (int i = 0; i < n; i++) prefix[i + 1] = times(prefix[i], BASE) + s[i];
    int count = n - k + 1;
    for (int i = 0; i < count; i++)
        window[i] = prefix[i + k] - times(prefix[i], power);
    std::sort(window, window + count);
    printf("%d\n", int(std::unique(window, window + count) - window));
}
