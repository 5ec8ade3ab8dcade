# Worst case: in a star, each leaf is searched for in the centre's list.
import sys

read = sys.stdin.readline
n = int(read())
adjacent: list[list[int]] = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, read().split())
    adjacent[u].append(v)
    adjacent[v].append(u)
size = [1] * (n + 1)
leaves = [v for v in range(2, n + 1) if len(adjacent[v]) == 1]
total = 0
while leaves:
    v = leaves.pop()
    parent = adjacent[v].pop()
    adjacent[parent].remove(v)
    total += size[v] * (n - size[v])
    size[parent] += size[v]
    if parent != 1 and len(adjacent[parent]) == 1:
        leaves.append(parent)
print(total)
