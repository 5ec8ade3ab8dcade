# Print the length of the shortest way from 1 to n, or -1.
n m: 2 <= n <= 1e5, 1 <= m <= 2e5
repeat m: u v w: 1 <= u, v <= n, 1 <= w <= 1e9, directed graph
