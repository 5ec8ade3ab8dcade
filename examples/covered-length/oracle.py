"""Asks of each gap between two ends whether an interval covers it."""

from itertools import pairwise

intervals = [tuple(map(float, input().split())) for _ in range(int(input()))]
ends = sorted(end for interval in intervals for end in interval)
gaps = [b - a for a, b in pairwise(ends) if any(lo <= a and b <= hi for lo, hi in intervals)]
print(f"{sum(gaps):.9f}")
