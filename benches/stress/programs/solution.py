"""The greatest sum of a stretch, by Kadane's method."""

for _ in range(int(input())):
    input()
    best, ending = -(10**18), 0
    for value in map(int, input().split()):
        ending = max(ending, 0) + value
        best = max(best, ending)
    print(best)
