"""Relaxes every road n times."""

n, m = map(int, input().split())
roads = [tuple(map(int, input().split())) for _ in range(m)]
distance = [0, 0] + [10**18] * (n - 1)
for _ in range(n):
    for u, v, length in roads:
        distance[u] = min(distance[u], distance[v] + length)
        distance[v] = min(distance[v], distance[u] + length)
print(distance[n])
