#include <algorithm>
#include <cstdio>
#include <iostream>
#include <string>
using namespace std;

int main() {
    int n, best = 0;
    string s;
    cin >> n >> s;
    for (int l = 0; l < n; l++)
        for (int r = l, depth = 0; r < n && depth >= 0; r++) {
            depth += s[r] == '(' ? 1 : -1;
            if (depth == 0) best = max(best, r - l + 1);
        }
    printf("%d\n", best);
}
