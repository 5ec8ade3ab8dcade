# Forgets how far an interval reached once a shorter one lies inside it.
intervals = sorted(tuple(map(float, input().split())) for _ in range(int(input())))
covered, reach = 0.0, -1000.0
for left, right in intervals:
    covered += max(0.0, right - max(left, reach))
    reach = right
print(covered)
