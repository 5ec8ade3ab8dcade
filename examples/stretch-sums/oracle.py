n, k = map(int, input().split())
a = list(map(int, input().split()))
print(sum(sum(a[start:end]) == k for end in range(n + 1) for start in range(end)))
