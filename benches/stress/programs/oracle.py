"""The greatest sum of a stretch, by trying every stretch."""

for _ in range(int(input())):
    n = int(input())
    values = list(map(int, input().split()))
    print(max(sum(values[i : j + 1]) for i in range(n) for j in range(i, n)))
