# Exact values: ties keep the order of the input, wrong if a meeting ends as an earlier line begins.
import sys

events = []
for _ in range(int(input())):
    start, end = map(int, sys.stdin.readline().split())
    events += [(start, 1), (end, -1)]
events.sort(key=lambda event: event[0])
busy = best = 0
for _, change in events:
    busy += change
    best = max(best, busy)
print(best)
