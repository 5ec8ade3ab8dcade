input()
stack = [-1]
best = 0
for i, c in enumerate(input()):
    if c == "(":
        stack.append(i)
    elif len(stack) == 1:
        stack = [i]
    else:
        stack.pop()
        best = max(best, i - stack[-1])
print(best)
