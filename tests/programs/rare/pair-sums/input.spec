# Count the pairs i < j with a[i] + a[j] = k.
n k: 1 <= n <= 2e5, 0 <= k <= 2e9
a[n]: 0..1e9
