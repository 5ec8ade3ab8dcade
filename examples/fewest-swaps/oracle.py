"""Swaps each value into its place, from the left. No swap can split more than one cycle."""

n = int(input())
p = list(map(int, input().split()))
swaps = 0
for place in range(n):
    found = p.index(place + 1)
    swaps += found != place
    p[place], p[found] = p[found], p[place]
print(swaps)
