n: 1..2e5
repeat n-1: u v: 1..n, tree
