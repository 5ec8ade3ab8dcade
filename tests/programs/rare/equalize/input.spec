# A move adds 1 to an element or takes 1 from it. Print the fewest moves that make all equal.
n: 1..4e5
a[n]: -10^12 <= a <= 10^12
