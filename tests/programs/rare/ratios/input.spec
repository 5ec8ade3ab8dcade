# Print <, = or > as a/b is less than, equal to or greater than c/d.
a b c d: 1..1e9
