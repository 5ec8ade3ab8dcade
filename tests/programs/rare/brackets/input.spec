# Print the length of the longest substring that is a regular bracket sequence, or 0 if none is.
n: 1..3e5
s[n]: "()"
