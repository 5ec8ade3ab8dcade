import statistics

input()
a = list(map(int, input().split()))
target = statistics.median_low(a)
print(sum(abs(x - target) for x in a))
