# Print the sum of the distances between all pairs of nodes.
n: 2..2e5
repeat n-1: u v: tree
