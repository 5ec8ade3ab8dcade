# The right twin of wrong/reciprocal.py.
a, b, c, d = map(int, input().split())
left, right = a * d, c * b
print("<" if left < right else ">" if left > right else "=")
