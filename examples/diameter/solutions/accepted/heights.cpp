#include <cstdio>
#include <vector>

std::vector<int> near[200001];
int best;

int height(int node, int parent) {
    int first = 0, second = 0;
    for (int child : near[node]) {
        if (child == parent) continue;
        int down = height(child, node) + 1;
        if (down > first) second = first, first = down;
        else if (down > second) second = down;
    }
    if (first + second > best) best = first + second;
    return first;
}

int main() {
    int n;
    scanf("%d", &n);
    for (int u, v; --n && scanf("%d %d", &u, &v) == 2;) near[u].push_back(v), near[v].push_back(u);
    height(1, 0);
    printf("%d\n", best);
}
