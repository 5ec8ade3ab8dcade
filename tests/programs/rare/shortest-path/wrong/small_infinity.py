# Limits: a path of over 1,000 edges of weight 10^9 is longer than INF.
import sys
from heapq import heappop, heappush

INF = 10**12
read = sys.stdin.readline
n, m = map(int, read().split())
out: list[list[tuple[int, int]]] = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, w = map(int, read().split())
    out[u].append((v, w))
dist = [INF] * (n + 1)
dist[1] = 0
heap = [(0, 1)]
while heap:
    d, u = heappop(heap)
    if d > dist[u]:
        continue
    for v, w in out[u]:
        if d + w < dist[v]:
            dist[v] = d + w
            heappush(heap, (d + w, v))
print(-1 if dist[n] == INF else dist[n])
