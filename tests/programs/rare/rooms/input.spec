# Meeting i lasts from l to r. Print the fewest rooms that hold all. A meeting may begin in a room
# at the moment when another ends there.
n: 1..1e5
repeat n: l r: 0 <= l < r <= 1e9
