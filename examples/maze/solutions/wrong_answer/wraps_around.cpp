// A step to the right from the end of a row comes out on the next row.
#include <cstdio>
#include <cstring>

char g[1000001];
int steps[1000000], queue[1000000];

int main() {
    int n, m, head = 0, tail = 0;
    scanf("%d %d", &n, &m);
    for (int r = 0; r < n; r++) scanf("%s", g + r * m);
    int target = strchr(g, 'T') - g;
    queue[tail++] = strchr(g, 'S') - g;
    while (head < tail) {
        int at = queue[head++];
        int near[] = {at - m, at + m, at % m ? at - 1 : -1, at + 1};
        for (int to : near) {
            if (to < 0 || to >= n * m || g[to] == '#' || g[to] == 'S' || steps[to]) continue;
            steps[to] = steps[at] + 1;
            queue[tail++] = to;
        }
    }
    printf("%d\n", steps[target] ? steps[target] : -1);
}
