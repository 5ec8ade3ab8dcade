n first: 3 <= n <= 1e9, 1 <= first <= n
