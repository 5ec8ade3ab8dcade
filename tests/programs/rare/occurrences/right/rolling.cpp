#include <algorithm>
#include <cstdio>
#include <iostream>
#include <string>
using namespace std;

#include <chrono>

using Hash = unsigned __int128;
const Hash MOD = (1ULL << 61) - 1;
const Hash BASE =
    Hash(chrono::steady_clock::now().time_since_epoch().count()) * 0x9e3779b97f4a7c15ULL % MOD;

int main() {
    string s, p;
    cin >> s >> p;
    int n = s.size(), m = p.size(), found = 0;
    Hash wanted = 0, power = 1, window = 0;
    for (char c : p) wanted = (wanted * BASE + c) % MOD, power = power * BASE % MOD;
    for (int i = 0; i < n; i++) {
        window = (window * BASE + s[i]) % MOD;
        if (i >= m) window = (window + (MOD - power) * s[i - m]) % MOD;
        found += i >= m - 1 && window == wanted;
    }
    printf("%d\n", found);
}
