# 1 i x sets a[i] to x. 2 l r asks for a[l] + ... + a[r].
n q: 1 <= n <= 2e5, 1 <= q <= 1e5
a[n]: 0..20000
repeat q
  1 i x: 1 <= i <= n, 0 <= x <= 20000
  or 2 l r: 1 <= l <= r <= n
