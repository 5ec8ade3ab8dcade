n target: 2 <= n <= 2e5, 2 <= target <= 2e9
a[n]: 1..1e9
