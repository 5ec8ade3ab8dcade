// Undefined behaviour: index -1 is read when a regular prefix ends in two closing brackets, as in (()).
#include <algorithm>
#include <cstdio>
using namespace std;

char s[300005];
int longest[300005];

int main() {
    int n, best = 0;
    scanf("%d %s", &n, s);
    for (int i = 1; i < n; i++) {
        if (s[i] == '(') continue;
        if (s[i - 1] == '(') {
            longest[i] = 2 + (i >= 2 ? longest[i - 2] : 0);
        } else {
            int j = i - longest[i - 1] - 1;
            if (j >= 0 && s[j] == '(') longest[i] = i - j + 1 + longest[j - 1];
        }
        best = max(best, longest[i]);
    }
    printf("%d\n", best);
}
