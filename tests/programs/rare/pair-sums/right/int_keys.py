# The right twin of wrong/int_keys.py.
n, k = map(int, input().split())
seen: dict[str, int] = {}
pairs = 0
for x in map(int, input().split()):
    pairs += seen.get(str(k - x), 0)
    seen[str(x)] = seen.get(str(x), 0) + 1
print(pairs)
