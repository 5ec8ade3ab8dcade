t cases: 1 <= t <= 1e4
n limit: 1 <= n <= 2e5, 1 <= limit <= 1e9
w[n]: 1 <= w <= limit
sum of n <= 2e5
