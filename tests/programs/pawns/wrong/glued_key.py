# Wrong: caches a column by its gap and Black's row glued together, so 1, 10 meets 11, 0.
# Fails on about one in 600 uniformly random cases.
def value(column):
    gap = column.index("W") - column.index("B") - 1
    white_home, black_home = column[-1] == "W", column[0] == "B"
    if white_home and black_home:
        return 0, gap if gap <= 2 else 0
    return (white_home - black_home) * max(gap - 1, 0), gap % 2


for _ in range(int(input())):
    n, m = map(int, input().split())
    columns = list(zip(*[input().strip() for _ in range(n)]))
    ups = nim = 0
    known = {}
    for column in columns:
        black = column.index("B")
        key = f"{column.index('W') - black - 1}{black}"
        up, star = known.setdefault(key, value(column))
        ups += up
        nim ^= star
    wins = ups > 0 or (ups == 0 and nim != 0) or (ups, nim) == (-1, 1)
    print("White wins" if wins else "Black wins")
