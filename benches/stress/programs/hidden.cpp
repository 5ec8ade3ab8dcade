// Prints an input of examples/first-bad that takes about ten questions.
#include <cstdlib>
#include <iostream>
#include <random>

int main(int, char **seed) {
    std::mt19937 random(std::atoi(seed[1]));
    int n = 500 + random() % 500;
    std::cout << n << ' ' << 1 + random() % n << '\n';
}
