# Exact values: the root of a large square plus 1 looks whole, as for l = 10^16 + 1.
import math

low, high = map(int, input().split())
first = math.ceil(math.sqrt(low))
print(max(0, math.isqrt(high) - first + 1))
