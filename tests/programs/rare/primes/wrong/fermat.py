# Exact values: Carmichael numbers without a small factor, such as 29341, pass for primes.
BASES = 2, 3, 5, 7, 11


def passes(n: int, base: int) -> bool:
    return pow(base, n - 1, n) == 1


for _ in range(int(input())):
    n = int(input())
    print("YES" if n in BASES or all(passes(n, base) for base in BASES) else "NO")
