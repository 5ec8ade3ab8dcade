# Count the perfect squares from l to r.
l r: 1 <= l <= r <= 10^18
