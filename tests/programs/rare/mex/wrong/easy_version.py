# Limits: the table fits n up to 10^5, and a longer list with a value above that overruns it.
import sys

SIZE = 10**5 + 5
read = sys.stdin.readline
last_case = [-1] * SIZE
for case in range(int(read())):
    n = int(read())
    for x in map(int, read().split()):
        if x < n:
            last_case[x] = case
    mex = 0
    while last_case[mex] == case:
        mex += 1
    print(mex)
