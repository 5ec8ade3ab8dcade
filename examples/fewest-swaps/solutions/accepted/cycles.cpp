#include <cstdio>

int p[200001];

int main() {
    int n, swaps = 0;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) scanf("%d", &p[i]);
    for (int i = 1; i <= n; i++) {
        while (p[i] != i) {
            int home = p[i];
            p[i] = p[home], p[home] = home, swaps++;
        }
    }
    printf("%d\n", swaps);
}
