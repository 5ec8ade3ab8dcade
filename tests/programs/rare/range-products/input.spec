# For each question, print a[l] * ... * a[r] modulo 1,000,000,007.
n q: 1..1e5
a[n]: 1..2e9
repeat q: l r: 1 <= l <= r <= n
