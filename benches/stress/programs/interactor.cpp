// The interactor of examples/first-bad, in testlib's convention.
#include <fstream>
#include <iostream>

int main(int, char **files) {
    int n, first, version;
    std::ifstream(files[1]) >> n >> first;
    std::cout << n << std::endl;
    char mark;
    for (long long reach = 1; std::cin >> mark >> version; reach *= 2) {
        if (mark == '!') return version != first;
        if (reach >= n) return 1;
        std::cout << (version >= first ? "bad" : "good") << std::endl;
    }
    return 1;
}
