// The greatest sum of a stretch, by prefix sums.
#include <algorithm>
#include <iostream>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int cases, n;
    for (std::cin >> cases; cases-- > 0 && std::cin >> n;) {
        long long best = -1e18, sum = 0, least = 0, value;
        while (n-- > 0 && std::cin >> value) {
            sum += value;
            best = std::max(best, sum - least);
            least = std::min(least, sum);
        }
        std::cout << best << "\n";
    }
}
