# Takes the first way that it finds to a town as final.
from heapq import heappop, heappush

n, m = map(int, input().split())
near: list[list[tuple[int, int]]] = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, length = map(int, input().split())
    near[u].append((v, length))
    near[v].append((u, length))
distance = {1: 0}
heap = [(0, 1)]
while heap:
    far, town = heappop(heap)
    if far > distance[town]:
        continue
    for other, length in near[town]:
        if other not in distance:
            distance[other] = far + length
            heappush(heap, (far + length, other))
print(distance[n])
