# For each b and n, print the largest e with b^e <= n.
t cases: 1..1e4
b n: 2 <= b <= 1e9, 1 <= n <= 10^18
