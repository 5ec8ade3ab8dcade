#include <cstdio>

int main() {
    long long a, b, c, d;
    scanf("%lld %lld %lld %lld", &a, &b, &c, &d);
    puts(a * d < c * b ? "<" : a * d > c * b ? ">" : "=");
}
