#include <algorithm>
#include <cstdio>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    string s, p;
    cin >> s >> p;
    string both = p + "#" + s;
    int n = both.size(), m = p.size(), found = 0;
    vector<int> z(n);
    for (int i = 1, l = 0, r = 0; i < n; i++) {
        if (i < r) z[i] = min(r - i, z[i - l]);
        while (i + z[i] < n && both[z[i]] == both[i + z[i]]) z[i]++;
        if (i + z[i] > r) l = i, r = i + z[i];
    }
    for (size_t i = 0; i + p.size() <= s.size(); i++) found += z[m + 1 + i] == m;
    printf("%d\n", found);
}
