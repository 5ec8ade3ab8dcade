// Undefined behaviour: a[n] is past the array when n is exactly 200,000.
#include <cstdio>

const int N = 200000;
int n, q, a[N];
long long tree[N];

void add(int i, int x) {
    for (; i <= n; i += i & -i) tree[i] += x;
}

long long prefix(int i) {
    long long sum = 0;
    for (; i > 0; i -= i & -i) sum += tree[i];
    return sum;
}

int main() {
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) {
        scanf("%d", &a[i]);
        add(i, a[i]);
    }
    while (q--) {
        int type, x, y;
        scanf("%d %d %d", &type, &x, &y);
        if (type == 1) {
            add(x, y - a[x]);
            a[x] = y;
        } else {
            printf("%lld\n", prefix(y) - prefix(x - 1));
        }
    }
}
