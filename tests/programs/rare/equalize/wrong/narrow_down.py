# Worst case: a quickselect on the first element, which is quadratic for 400000 sorted values.
n = int(input())
a = list(map(int, input().split()))
rest, k = a, n // 2
while True:
    pivot = rest[0]
    lower = [x for x in rest if x < pivot]
    higher = [x for x in rest if x > pivot]
    if k < len(lower):
        rest = lower
    elif k >= len(rest) - len(higher):
        k -= len(rest) - len(higher)
        rest = higher
    else:
        break
print(sum(abs(x - pivot) for x in a))
