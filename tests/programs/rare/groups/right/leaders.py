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
        if size[u] < size[v]:
            u, v = v, u
        parent[v] = u
        size[u] += size[v]
    answers.append(size[u] * (size[u] - 1) // 2)
print("\n".join(map(str, answers)))
