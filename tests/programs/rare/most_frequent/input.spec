# Print the value that comes most often, the smallest if several do.
n: 1..2e5
a[n]: 1..10^12
