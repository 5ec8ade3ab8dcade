# The right twin of wrong/prefix_inverse.py.
import sys

MOD = 10**9 + 7
read = sys.stdin.readline
n, q = map(int, read().split())
prefix = [1]
zeros = [0]
for x in map(int, read().split()):
    prefix.append(prefix[-1] * (x % MOD or 1) % MOD)
    zeros.append(zeros[-1] + (x % MOD == 0))
for _ in range(q):
    left, right = map(int, read().split())
    product = prefix[right] * pow(prefix[left - 1], MOD - 2, MOD) % MOD
    print(0 if zeros[right] > zeros[left - 1] else product)
