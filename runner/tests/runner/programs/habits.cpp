// Reads a number in the way that its first argument names, and prints it with the count of runs so far.
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <iostream>
#include <string>
#include <thread>

int fork_count, runs;

struct Early {
    char first = 0;
    Early() { pread(0, &first, 1, 0); }
    ~Early() { std::cout << "end" << std::endl; }
} early;

int main(int, char **argv) {
    std::string habit = argv[1];
    int number = 0;
    if (habit == "constructor") {
        number = early.first - '0';
    } else if (habit == "mmap") {
        struct stat status;
        fstat(0, &status);
        number = std::stoi(std::string((char *)mmap(0, status.st_size, PROT_READ, MAP_PRIVATE, 0, 0), status.st_size));
    } else if (habit == "device") {
        std::ifstream("/dev/stdin") >> number;
        std::ofstream("/dev/stdout") << "device ";
        std::ofstream("/dev/stderr") << "note";
    } else if (habit == "thread") {
        std::thread([&] { scanf("%d", &number); }).join();
    } else if (habit == "scratch") {
        std::ifstream("kept") >> runs;
        std::ofstream("kept") << 5;
        std::cin >> number;
    } else {
        std::ios::sync_with_stdio(false);
        std::cin >> number;
    }
    std::cout << number << ' ' << ++runs << ' ' << argv[2] << std::endl;
    if (habit == "_exit") _exit(3);
}
