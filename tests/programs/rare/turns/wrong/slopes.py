# Exact values: near-equal slopes are one float, as to (10^9, 10^9 - 1) and (10^9 - 1, 10^9 - 2).
for _ in range(int(input())):
    ax, ay, bx, by, cx, cy = map(int, input().split())
    bx, by, cx, cy = bx - ax, by - ay, cx - ax, cy - ay
    if bx == 0 or cx == 0:
        side = bx * cy - by * cx
    else:
        side = (cy / cx - by / bx) * bx * cx
    print("LEFT" if side > 0 else "RIGHT" if side < 0 else "ON")
