"""Tries every stretch, whole and without each of its numbers."""

n = int(input())
a = list(map(int, input().split()))
sums = []
for start in range(n):
    for end in range(start + 1, n + 1):
        stretch = a[start:end]
        sums.append(sum(stretch))
        if len(stretch) > 1:
            sums += [sum(stretch) - struck for struck in stretch]
print(max(sums))
