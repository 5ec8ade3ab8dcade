# Worst case: k = n / 2 copies and hashes 6 * 10^10 letters, while a small or large k is quick.
n, k = map(int, input().split())
s = input()
print(len({hash(s[i : i + k]) for i in range(n - k + 1)}))
