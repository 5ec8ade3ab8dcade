#include <stdio.h>
char s[200002];
int main() {
    long long total = 0, run = 0;
    scanf("%s", s);
    for (int j = 0; s[j]; j++)
        total += run = s[j] + s[j + 1] == 200 && (s[j] == 99 || s[j] == 101) ? run + 1 : 0;
    printf("%lld\n", total);
}
