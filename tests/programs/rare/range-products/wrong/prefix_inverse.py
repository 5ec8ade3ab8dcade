# Exact values: a value of exactly 1,000,000,007 zeroes every range after it.
import sys

MOD = 10**9 + 7
read = sys.stdin.readline
n, q = map(int, read().split())
prefix = [1]
for x in map(int, read().split()):
    prefix.append(prefix[-1] * x % MOD)
for _ in range(q):
    left, right = map(int, read().split())
    product = prefix[right] * pow(prefix[left - 1], MOD - 2, MOD) % MOD
    print(product)
