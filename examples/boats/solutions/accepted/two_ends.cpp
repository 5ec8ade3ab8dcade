#include <algorithm>
#include <cstdio>

int w[200000];

int main() {
    int t, n, limit;
    for (scanf("%d", &t); t--;) {
        scanf("%d %d", &n, &limit);
        for (int i = 0; i < n; i++) scanf("%d", &w[i]);
        std::sort(w, w + n);
        int boats = 0;
        for (int light = 0, heavy = n - 1; light <= heavy; heavy--, boats++)
            light += w[light] + w[heavy] <= limit;
        printf("%d\n", boats);
    }
}
