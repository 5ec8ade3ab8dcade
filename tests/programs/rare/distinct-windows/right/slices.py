# The right twin of wrong/slices.py.
n, k = map(int, input().split())
BASE, MOD = 918273645546372819, 2**61 - 1
prefix = [0]
for letter in input():
    prefix.append((prefix[-1] * BASE + ord(letter)) % MOD)
power = pow(BASE, k, MOD)
print(len({(prefix[i + k] - prefix[i] * power) % MOD for i in range(n - k + 1)}))
