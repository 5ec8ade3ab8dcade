# Count the different substrings of length k.
n k: 1 <= k <= n <= 5e5
s[n]: [a-z]
