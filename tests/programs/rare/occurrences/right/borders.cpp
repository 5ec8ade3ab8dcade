#include <cstdio>
#include <iostream>
#include <string>
using namespace std;

int border[500001];

int main() {
    string s, p;
    cin >> s >> p;
    int m = p.size(), found = 0, k = -1;
    border[0] = -1;
    for (int i = 0; i < m; i++) {
        while (k >= 0 && p[k] != p[i]) k = border[k];
        border[i + 1] = ++k;
    }
    k = 0;
    for (char c : s) {
        while (k >= 0 && p[k] != c) k = border[k];
        if (++k == m) found++, k = border[k];
    }
    printf("%d\n", found);
}
