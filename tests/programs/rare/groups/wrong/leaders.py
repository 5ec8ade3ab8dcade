# Large sizes: the recursion is too deep after the merges i + 1, i for 2000 people and then 1 1.
import sys


def find(x):
    if parent[x] != x:
        parent[x] = find(parent[x])
    return parent[x]


n, q = map(int, input().split())
parent = list(range(n + 1))
size = [1] * (n + 1)
answers = []
for _ in range(q):
    u, v = map(int, sys.stdin.readline().split())
    u, v = find(u), find(v)
    if u != v:
        parent[v] = u
        size[u] += size[v]
    answers.append(size[u] * (size[u] - 1) // 2)
print("\n".join(map(str, answers)))
