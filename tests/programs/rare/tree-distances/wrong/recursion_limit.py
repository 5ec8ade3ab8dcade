# Limits: a path of over 100,000 nodes from node 1 is deeper than the recursion limit.
import sys

sys.setrecursionlimit(10**5)
read = sys.stdin.readline
n = int(read())
adjacent: list[list[int]] = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, read().split())
    adjacent[u].append(v)
    adjacent[v].append(u)
size = [1] * (n + 1)


def visit(v: int, parent: int) -> None:
    for u in adjacent[v]:
        if u != parent:
            visit(u, v)
            size[v] += size[u]


visit(1, 0)
print(sum(s * (n - s) for s in size[2:]))
