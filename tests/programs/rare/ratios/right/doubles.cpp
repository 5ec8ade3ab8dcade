// The right twin of wrong/doubles.cpp.
#include <cstdio>

int main() {
    int a, b, c, d;
    scanf("%d %d %d %d", &a, &b, &c, &d);
    long long left = 1LL * a * d, right = 1LL * c * b;
    if (left == right) puts("=");
    else puts(left < right ? "<" : ">");
}
