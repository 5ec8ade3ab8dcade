# For each case, print YES if n is prime and NO otherwise.
t cases: 1..100
n: 2..10^12
