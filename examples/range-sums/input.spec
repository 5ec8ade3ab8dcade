n q: 1..2e5
a[n]: 0..1e9
repeat q
  1 i x: 1 <= i <= n, 0 <= x <= 1e9
  or 2 l r: 1 <= l <= r <= n
