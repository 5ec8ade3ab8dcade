# Worst case: each match is compared anew, which is quadratic for 500000 and 250000 equal letters.
s = input()
p = input()
found = 0
at = s.find(p)
while at >= 0:
    found += 1
    at = s.find(p, at + 1)
print(found)
