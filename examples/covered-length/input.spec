n: 1..1e5
repeat n: l r: -1000 <= l < r <= 1000, up to 3 decimals
