# The right twin of wrong/recursion_limit.py.
import sys

read = sys.stdin.readline
n = int(read())
adjacent: list[list[int]] = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, read().split())
    adjacent[u].append(v)
    adjacent[v].append(u)
size = [1] * (n + 1)
order = [(1, 0)]
for v, parent in order:
    for u in adjacent[v]:
        if u != parent:
            order.append((u, v))
for v, parent in reversed(order):
    size[parent] += size[v]
print(sum(s * (n - s) for s in size[2:]))
