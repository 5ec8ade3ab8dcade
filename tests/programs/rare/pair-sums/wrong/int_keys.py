# Worst case: keys that fill one probe sequence of dict, and then many lookups along it.
n, k = map(int, input().split())
seen: dict[int, int] = {}
pairs = 0
for x in map(int, input().split()):
    pairs += seen.get(k - x, 0)
    seen[x] = seen.get(x, 0) + 1
print(pairs)
