from collections import Counter

input()
times = Counter(input().split())
most = max(times.values())
print(min(int(x) for x, count in times.items() if count == most))
