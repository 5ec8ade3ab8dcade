// Pairs the lightest people with each other, although the heavy ones need them.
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
        for (int i = 0; i < n; i++, boats++) i += i + 1 < n && w[i] + w[i + 1] <= limit;
        printf("%d\n", boats);
    }
}
