# The right twin of wrong/sum_shortcut.py.
import sys

read = sys.stdin.readline
for _ in range(int(read())):
    n = int(read())
    a = sorted(map(int, read().split()))
    if a[0] == 0 and a[-1] == n - 1 and len(set(a)) == n:
        print(n)
        continue
    mex = 0
    for x in a:
        if x == mex:
            mex += 1
    print(mex)
