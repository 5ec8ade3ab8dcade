"""The oracle: slow, but plainly right. It tries every piece."""

from itertools import accumulate

n = int(input())
a = list(map(int, input().split()))
print(max(max(accumulate(a[start:])) for start in range(n)))
