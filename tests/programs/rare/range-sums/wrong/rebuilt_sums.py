# Worst case: updates and questions take turns, so every question rebuilds all sums.
import sys
from itertools import accumulate

read = sys.stdin.readline
n, q = map(int, read().split())
a = [0, *map(int, read().split())]
prefix: list[int] = []
out = []
for _ in range(q):
    kind, x, y = map(int, read().split())
    if kind == 1:
        a[x] = y
        prefix = []
    else:
        prefix = prefix or list(accumulate(a))
        out.append(prefix[y] - prefix[x - 1])
sys.stdout.write("".join(f"{total}\n" for total in out))
