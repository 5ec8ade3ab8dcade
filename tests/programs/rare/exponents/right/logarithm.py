import math

for _ in range(int(input())):
    b, n = map(int, input().split())
    e = round(math.log(n, b))
    print(e - (b**e > n))
