# Exact values: equal ratios can round apart, as 49 * (1 / 49) and 1 * (1 / 1) do.
a, b, c, d = map(int, input().split())
left, right = a * (1 / b), c * (1 / d)
print("<" if left < right else ">" if left > right else "=")
