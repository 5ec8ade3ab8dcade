// The greatest sum of a stretch, by trying every one.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int cases, n;
    for (std::cin >> cases; cases-- > 0 && std::cin >> n;) {
        std::vector<long long> values(n);
        for (auto &value : values) std::cin >> value;
        long long best = -1e18;
        for (int start = 0; start < n; start++) {
            long long sum = 0;
            for (int end = start; end < n; end++) best = std::max(best, sum += values[end]);
        }
        std::cout << best << "\n";
    }
}
