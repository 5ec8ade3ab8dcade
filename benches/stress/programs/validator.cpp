// Accepts one case of up to 200,000 numbers, as an input validator of the ICPC format.
#include <iostream>

int main() {
    std::ios::sync_with_stdio(false);
    long long cases, n, value;
    if (!(std::cin >> cases >> n) || cases != 1 || n < 1 || n > 200000) return 43;
    while (n-- > 0) {
        if (!(std::cin >> value) || value < -1000000 || value > 1000000) return 43;
    }
    char rest;
    return std::cin >> rest ? 43 : 42;
}
