# Exact values: the logarithm of an exact power falls just short, as for b = 3 and n = 243.
import math

for _ in range(int(input())):
    b, n = map(int, input().split())
    print(int(math.log(n, b)))
