#include <iostream>
#include <string>

int main() {
    int good = 0, bad;
    std::cin >> bad;
    while (bad - good > 1) {
        int middle = (good + bad) / 2;
        std::cout << "? " << middle << std::endl;
        std::string reply;
        std::cin >> reply;
        (reply == "bad" ? bad : good) = middle;
    }
    std::cout << "! " << bad << std::endl;
}
