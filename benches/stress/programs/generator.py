import random
import sys

random.seed(int(sys.argv[1]))
print(1)
print(10)
print(*(random.randint(-(10**6), 10**6) for _ in range(10)))
