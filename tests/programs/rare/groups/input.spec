# n people start alone. Each line merges the groups of u and v, if they differ. After each, print
# how many pairs of people the group of u holds.
n q: 1..2e5
repeat q: u v: 1..n
