"""Reads a number in the way that its first argument names, and prints it with the count of runs so far."""

# The bad habits are the point.
# ruff: noqa: PLR1722, SIM115

import atexit
import io
import math
import mmap
import os
import sys
import threading
import time


class Farewell:
    def __del__(self):
        print("end")


def deep(depth):
    return depth and deep(depth - 1)


habit = sys.argv[1]
math.runs = getattr(math, "runs", 0) + 1
if habit == "open":
    number = int(open(0).read())
elif habit == "device":
    number = int(open("/dev/stdin").read())
elif habit == "size":
    number = int(os.read(0, os.fstat(0).st_size))
elif habit == "mmap":
    number = int(mmap.mmap(0, 0, access=mmap.ACCESS_READ).read())
else:
    number = int(input())
answer = f"{number} {math.runs} {sys.argv[2]}"

if habit == "thread":
    sys.setrecursionlimit(10**6)
    threading.stack_size(1 << 27)
    threading.Thread(target=lambda: (time.sleep(0.02), deep(10**5), print(answer))).start()
elif habit == "atexit":
    buffer = sys.stdout = io.StringIO()
    atexit.register(lambda: os.write(1, buffer.getvalue().encode()))
    print(answer)
elif habit == "unclosed":
    out = open(1, "w")
    out.write(answer)
elif habit == "replaced":
    sys.stdout = open(1, "w", closefd=False)
    print(answer)
elif __name__ == "__main__":
    print(answer)

if habit == "finaliser":
    farewell = Farewell()
elif habit == "exit":
    exit(3)
elif habit == "message":
    sys.exit("no answer")
elif habit == "raise":
    raise ValueError(number)
elif habit == "close":
    sys.stdout.close()
