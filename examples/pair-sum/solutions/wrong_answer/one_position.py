# Remembers one position for each value, and so misses a pair of equal values.
n, target = map(int, input().split())
positions = {value: position for position, value in enumerate(map(int, input().split()), 1)}
for value, position in positions.items():
    if positions.get(target - value, position) != position:
        print(position, positions[target - value])
        break
else:
    print(-1)
