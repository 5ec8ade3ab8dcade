// Tries the first person alone and with every partner.
#include <cstdio>

int n, limit, w[200000];
bool seated[200000];

int boats(int first) {
    if (first == n) return 0;
    if (seated[first]) return boats(first + 1);
    int best = boats(first + 1);
    for (int other = first + 1; other < n; other++) {
        if (seated[other] || w[first] + w[other] > limit) continue;
        seated[other] = true;
        int rest = boats(first + 1);
        if (rest < best) best = rest;
        seated[other] = false;
    }
    return best + 1;
}

int main() {
    int t;
    for (scanf("%d", &t); t--;) {
        scanf("%d %d", &n, &limit);
        for (int i = 0; i < n; i++) scanf("%d", &w[i]);
        printf("%d\n", boats(0));
    }
}
