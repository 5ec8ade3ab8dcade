// The right twin of wrong/full_house.cpp.
#include <cstdio>
#include <vector>

int main() {
    int t, n;
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        std::vector<int> seen(n);
        for (int i = 0, x; i < n; i++) {
            scanf("%d", &x);
            if (x < n) seen[x] = 1;
        }
        int mex = 0;
        while (mex < n && seen[mex]) mex++;
        printf("%d\n", mex);
    }
}
