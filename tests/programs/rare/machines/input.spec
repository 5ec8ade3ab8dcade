# Machine i makes an item every a[i] seconds. Print the least time in which all together make k.
n k: 1 <= n <= 5e4, 1 <= k <= 1e9
a[n]: 1..1e9
