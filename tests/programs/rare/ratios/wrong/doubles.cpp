// Exact values: 999999998/999999999 and 999999999/1000000000 are the same double.
#include <cstdio>

int main() {
    int a, b, c, d;
    scanf("%d %d %d %d", &a, &b, &c, &d);
    double left = 1.0 * a / b, right = 1.0 * c / d;
    if (left == right) puts("=");
    else puts(left < right ? "<" : ">");
}
