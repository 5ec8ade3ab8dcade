s = input()
p = input()
found = 0
both = p + "#" + s
border = [0] * len(both)
k = 0
for i in range(1, len(both)):
    while k and both[i] != both[k]:
        k = border[k - 1]
    if both[i] == both[k]:
        k += 1
    border[i] = k
    found += k == len(p)
print(found)
