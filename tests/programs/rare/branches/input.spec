# Node i of a tree weighs w[i]. Remove node 1, and print the weight of the heaviest part that is
# left, or 0 if none is.
n: 1..2e5
w[n]: 1..1e9
repeat n-1: u v: tree
