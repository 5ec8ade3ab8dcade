# The right twin of wrong/rounded_up.py.
import math

low, high = map(int, input().split())
first = math.isqrt(low - 1) + 1
print(math.isqrt(high) - first + 1)
