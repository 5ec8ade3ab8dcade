# The right twin of wrong/fermat.py.
BASES = 2, 3, 5, 7, 11


def passes(n: int, base: int) -> bool:
    exponent = n - 1
    while exponent % 2 == 0:
        exponent //= 2
        if pow(base, exponent, n) == n - 1:
            return True
    return pow(base, exponent, n) == 1


for _ in range(int(input())):
    n = int(input())
    print("YES" if n in BASES or all(passes(n, base) for base in BASES) else "NO")
