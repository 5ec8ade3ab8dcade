import sys

n = int(input())
w = [0, *map(int, input().split())]
near = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, sys.stdin.readline().split())
    near[u].append(v)
    near[v].append(u)


def weigh(u, parent):
    total = 0
    stack = [(u, parent)]
    while stack:
        u, parent = stack.pop()
        total += w[u]
        for v in near[u]:
            if v != parent:
                stack.append((v, u))
    return total


print(max((weigh(v, 1) for v in near[1]), default=0))
