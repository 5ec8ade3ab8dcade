n m: 1 <= n, m <= 1000
g[n][m]: [.#ST]
count(g, 'S') = 1, count(g, 'T') = 1
