from fractions import Fraction

for _ in range(int(input())):
    ax, ay, bx, by, cx, cy = map(int, input().split())
    bx, by, cx, cy = bx - ax, by - ay, cx - ax, cy - ay
    if bx == 0 or cx == 0:
        side = bx * cy - by * cx
    else:
        side = (Fraction(cy, cx) - Fraction(by, bx)) * bx * cx
    print("LEFT" if side > 0 else "RIGHT" if side < 0 else "ON")
