# For each three points A, B and C, print LEFT if C lies to the left of the line from A to B,
# RIGHT if to the right, and ON if on it.
t cases: 1..1e4
ax ay bx by cx cy: -10^9..10^9, (ax, ay) != (bx, by)
