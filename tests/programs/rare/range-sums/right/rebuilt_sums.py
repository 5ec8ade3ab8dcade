# The right twin of wrong/rebuilt_sums.py.
import sys

read = sys.stdin.readline
n, q = map(int, read().split())
a = [0, *map(int, read().split())]
tree = a[:]
for i in range(1, n + 1):
    if i + (i & -i) <= n:
        tree[i + (i & -i)] += tree[i]
out = []
for _ in range(q):
    kind, x, y = map(int, read().split())
    if kind == 1:
        change, a[x] = y - a[x], y
        while x <= n:
            tree[x] += change
            x += x & -x
    else:
        total, x = 0, x - 1
        while y > x:
            total += tree[y]
            y &= y - 1
        while x > y:
            total -= tree[x]
            x &= x - 1
        out.append(total)
sys.stdout.write("".join(f"{total}\n" for total in out))
