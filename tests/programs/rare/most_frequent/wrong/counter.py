# Worst case: integer keys that fill one probe sequence of a dict, and then its start many times.
from collections import Counter

input()
times = Counter(map(int, input().split()))
most = max(times.values())
print(min(x for x, count in times.items() if count == most))
