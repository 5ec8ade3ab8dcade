# For each case, print the least number from 0 on that isn't in the list.
t cases: 1..1e5
n: 1..2e5
a[n]: 0..1e6
sum of n <= 2e5
