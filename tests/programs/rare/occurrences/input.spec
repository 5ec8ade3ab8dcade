# Count the places where p occurs in s. Occurrences may overlap.
s: [a-z], 1 <= |s| <= 5e5
p: [a-z], 1 <= |p| <= 5e5
