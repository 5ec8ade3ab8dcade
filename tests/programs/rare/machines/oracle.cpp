#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n, k;
    scanf("%d %d", &n, &k);
    vector<long long> a(n);
    for (auto& x : a) scanf("%lld", &x);
    vector<long long> ready = a;
    long long now = 0;
    while (k--) {
        int first = 0;
        for (int i = 1; i < n; i++)
            if (ready[i] < ready[first]) first = i;
        now = ready[first];
        ready[first] += a[first];
    }
    printf("%lld\n", now);
}
