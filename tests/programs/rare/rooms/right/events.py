import sys

events = []
for _ in range(int(input())):
    start, end = map(int, sys.stdin.readline().split())
    events += [(start, 1), (end, -1)]
events.sort()
busy = best = 0
for _, change in events:
    busy += change
    best = max(best, busy)
print(best)
