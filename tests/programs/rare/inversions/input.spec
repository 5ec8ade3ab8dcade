# Count the pairs i < j with a[i] > a[j].
n: 1..2e5
a[n]: 1..1e9
