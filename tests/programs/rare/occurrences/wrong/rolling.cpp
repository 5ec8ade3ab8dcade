// Worst case: a hash modulo 2^64 confuses the Thue-Morse string of 2048 letters with its complement.
#include <cstdio>
#include <iostream>
#include <string>
using namespace std;

using Hash = unsigned long long;
const Hash BASE = 1000003;

int main() {
    string s, p;
    cin >> s >> p;
    int n = s.size(), m = p.size(), found = 0;
    Hash wanted = 0, power = 1, window = 0;
    for (char c : p) wanted = wanted * BASE + c, power *= BASE;
    for (int i = 0; i < n; i++) {
        window = window * BASE + s[i];
        if (i >= m) window -= power * s[i - m];
        found += i >= m - 1 && window == wanted;
    }
    printf("%d\n", found);
}
