// The greatest sum of a stretch, by Kadane's method.
#include <algorithm>
#include <iostream>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int cases, n;
    for (std::cin >> cases; cases-- > 0 && std::cin >> n;) {
        long long best = -1e18, ending = 0, value;
        while (n-- > 0 && std::cin >> value) {
            ending = std::max(ending, 0LL) + value;
            best = std::max(best, ending);
        }
        std::cout << best << "\n";
    }
}
