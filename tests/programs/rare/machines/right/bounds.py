n, k = map(int, input().split())
a = list(map(int, input().split()))
low, high = 0, 10**18
while high - low > 1:
    time = (low + high) // 2
    if sum(time // x for x in a) >= k:
        high = time
    else:
        low = time
print(high)
