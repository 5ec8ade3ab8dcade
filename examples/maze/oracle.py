"""Grows the set of reached cells one step at a time."""

n, m = map(int, input().split())
cells = {(r, c): sign for r in range(n) for c, sign in enumerate(input()) if sign != "#"}
reached = {cell for cell in cells if cells[cell] == "S"}
steps = 0
while all(cells[cell] != "T" for cell in reached):
    near = {(r + i, c + j) for r, c in reached for i, j in [(0, 1), (1, 0), (0, -1), (-1, 0)]}
    if near & cells.keys() <= reached:
        steps = -1
        break
    reached |= near & cells.keys()
    steps += 1
print(steps)
