# Worst case: each bar is widened step by step, which is quadratic for 300000 equal bars.
n = int(input())
h = [0, *map(int, input().split()), 0]
left = [0] * (n + 2)
right = [0] * (n + 2)
for i in range(1, n + 1):
    j = i - 1
    while h[j] >= h[i]:
        j -= 1
    left[i] = j
for i in range(n, 0, -1):
    j = i + 1
    while h[j] >= h[i]:
        j += 1
    right[i] = j
print(max(h[i] * (right[i] - left[i] - 1) for i in range(1, n + 1)))
