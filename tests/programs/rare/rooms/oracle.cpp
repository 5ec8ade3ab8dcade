#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n, best = 0;
    scanf("%d", &n);
    vector<int> l(n), r(n);
    for (int i = 0; i < n; i++) scanf("%d %d", &l[i], &r[i]);
    for (int time : l) {
        int busy = 0;
        for (int i = 0; i < n; i++) busy += l[i] <= time && time < r[i];
        best = max(best, busy);
    }
    printf("%d\n", best);
}
