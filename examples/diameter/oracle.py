"""Finds the distance between every two nodes."""

n = int(input())
distance = [[0 if u == v else n for v in range(n)] for u in range(n)]
for _ in range(n - 1):
    u, v = (int(node) - 1 for node in input().split())
    distance[u][v] = distance[v][u] = 1
for via in range(n):
    for row in distance:
        row[:] = [
            min(direct, row[via] + rest) for direct, rest in zip(row, distance[via], strict=True)
        ]
print(max(map(max, distance)))
