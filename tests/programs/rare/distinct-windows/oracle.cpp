#include <cstdio>
#include <cstring>

char s[500001];

int main() {
    int n, k, count = 0;
    scanf("%d %d %s", &n, &k, s);
    for (int i = 0; i + k <= n; i++) {
        bool fresh = true;
        for (int j = 0; j < i && fresh; j++) fresh = memcmp(s + i, s + j, k) != 0;
        count += fresh;
    }
    printf("%d\n", count);
}
