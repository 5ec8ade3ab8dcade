#include <cstdlib>
#include <iostream>
#include <random>

const int COUNT = 10;

int main(int, char **argv) {
    std::ios::sync_with_stdio(false);
    std::mt19937 random(std::atoi(argv[1]));
    std::cout << "1\n" << COUNT << "\n";
    for (int i = 1; i <= COUNT; i++) {
        std::cout << int(random() % 2000001) - 1000000 << (i < COUNT ? ' ' : '\n');
    }
}
