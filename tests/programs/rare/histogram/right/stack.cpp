#include <algorithm>
#include <cstdio>
using namespace std;

const int N = 300000;
int h[N + 2], open_bars[N + 2];

int main() {
    int n, top = 0;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) scanf("%d", &h[i]);
    long long best = 0;
    for (int i = 1; i <= n + 1; i++) {
        while (top > 0 && h[open_bars[top]] >= h[i]) {
            long long height = h[open_bars[top--]];
            best = max(best, height * (i - open_bars[top] - 1));
        }
        open_bars[++top] = i;
    }
    printf("%lld\n", best);
}
