# Worst case: the stack is kept at the front of a list and copied, quadratic for 150000 nested pairs.
input()
stack = [-1]
best = 0
for i, c in enumerate(input()):
    if c == "(":
        stack = [i] + stack
    elif len(stack) == 1:
        stack = [i]
    else:
        stack = stack[1:]
        best = max(best, i - stack[0])
print(best)
