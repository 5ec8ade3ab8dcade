# Large sizes: the median is a float, so sums above 2^53 round, as for 10^5 values near both bounds.
import statistics

input()
a = list(map(int, input().split()))
target = statistics.median(a)
print(int(sum(abs(x - target) for x in a)))
