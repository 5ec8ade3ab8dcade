# Worst case: cells are marked when they leave the queue, so an empty 30 by 30 maze explodes.
from collections import deque

h, w = map(int, input().split())
g = [list(input()) for _ in range(h)]
queue = deque([(0, 0, 0)])
answer = -1
while queue:
    r, c, steps = queue.popleft()
    if (r, c) == (h - 1, w - 1):
        answer = steps
        break
    g[r][c] = "#"
    for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
        if 0 <= y < h and 0 <= x < w and g[y][x] == ".":
            queue.append((y, x, steps + 1))
print(answer)
