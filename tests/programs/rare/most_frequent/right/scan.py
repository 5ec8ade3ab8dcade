n = int(input())
a = sorted(map(int, input().split()))
a.append(10**12 + 1)
best = most = start = 0
for i in range(1, n + 1):
    if a[i] != a[start]:
        if i - start > most:
            best, most = a[start], i - start
        start = i
print(best)
