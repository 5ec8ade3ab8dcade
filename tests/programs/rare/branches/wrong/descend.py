# Large sizes: the raised recursion limit is still too low, for a path of 20000 nodes from node 1.
import sys

sys.setrecursionlimit(10**4)
n = int(input())
w = [0, *map(int, input().split())]
near = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, sys.stdin.readline().split())
    near[u].append(v)
    near[v].append(u)


def weigh(u, parent):
    total = w[u]
    for v in near[u]:
        if v != parent:
            total += weigh(v, u)
    return total


print(max((weigh(v, 1) for v in near[1]), default=0))
