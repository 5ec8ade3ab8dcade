# Print the area of the largest rectangle under a histogram whose n bars have width 1.
n: 1..3e5
a[n]: 1..1e9
