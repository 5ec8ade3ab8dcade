// For each `c` or `e`, the length of the stretch after it in which those two take turns.
#include <stdio.h>
char s[200002];
int main() {
    long long total = 0;
    scanf("%s", s);
    for (int i = 0; s[i]; i++)
        for (int j = i; s[j] + s[j + 1] == 200 && (s[j] == 99 || s[j] == 101); j++) total++;
    printf("%lld\n", total);
}
