#include <cstdio>

int a[200000];

int main() {
    int t, n;
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        for (int i = 0; i < n; i++) scanf("%d", &a[i]);
        int mex = -1;
        for (bool present = true; present;) {
            mex++;
            present = false;
            for (int i = 0; i < n; i++) present |= a[i] == mex;
        }
        printf("%d\n", mex);
    }
}
