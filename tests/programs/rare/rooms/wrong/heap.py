# Exact values: a set drops meetings that are the same in both times, as for 1 5 twice.
import heapq
import sys

n = int(input())
meetings = {tuple(map(int, sys.stdin.readline().split())) for _ in range(n)}
ends = []
for start, end in sorted(meetings):
    if ends and ends[0] <= start:
        heapq.heappop(ends)
    heapq.heappush(ends, end)
print(len(ends))
