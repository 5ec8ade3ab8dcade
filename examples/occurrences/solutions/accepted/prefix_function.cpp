#include <cstdio>
#include <cstring>

char text[1000001], both[2000002];
int border[2000002];

int main() {
    scanf("%s %s", text, both);
    int length = strlen(both), count = 0;
    strcat(strcat(both, "#"), text);
    for (int i = 1, k = 0; both[i]; i++) {
        while (k > 0 && both[i] != both[k]) k = border[k - 1];
        border[i] = k += both[i] == both[k];
        count += k == length;
    }
    printf("%d\n", count);
}
