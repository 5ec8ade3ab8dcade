# Wrong: on four or more columns in equal pairs it lets Black copy White, which needs opposite pairs.
# Fails on about one in 50,000 uniformly random cases.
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
    for column in columns:
        up, star = value(column)
        ups += up
        nim ^= star
    wins = ups > 0 or (ups == 0 and nim != 0) or (ups, nim) == (-1, 1)
    if m >= 4 and all(columns.count(column) % 2 == 0 for column in columns):
        wins = False
    print("White wins" if wins else "Black wins")
