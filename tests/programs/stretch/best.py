"""The greatest sum of a stretch of a list."""

from __future__ import annotations

count = int(input())
numbers = list(map(int, input().split()))
best, run = -(10**12), 0
for place in range(count):
    if run < 0:  # noqa: PLR1730
        run = 0
    run += numbers[place]
    best = max(best, run)
print(best)
