# Wrong: takes two cannons in a row to clear a field of at most three rows.
# Fails on about one in 2,500 uniformly random cases with N and H up to 10.
import sys

SHAPES = {
    1: [(1, 3, 1), (7, 2), (2, 3, 2), (2, 7)],
    2: [(1, 1, 3), (7, 1), (3, 2, 2), (4, 7)],
    3: [(3, 1, 1), (7, 4), (2, 2, 3), (1, 7)],
}
EMPTY = (0, 0, 0, 0)
FREE = float("inf")


def trim(col, keep):
    while col.bit_count() > keep:
        col &= col - 1
    return col


def solve(h, terms):
    failed = {}

    def moves(i, field):
        if terms[i] == -2:
            yield i + 2, field, 0
        if h <= 3 and terms[i : i + 2] == [-1, -1]:
            yield i + 2, EMPTY, 0
        if terms[i] == -1:
            for c in range(4):
                yield i + 1, field[:c] + (0,) + field[c + 1 :], 0
            for r in range(h):
                yield i + 1, [col % (1 << r) | col >> (r + 1) << r for col in field], 0
        if terms[i] < 0:
            yield i + 1, field, 0
        for turns, shape in enumerate(SHAPES.get(terms[i], [])):
            for x in range(5 - len(shape)):
                y = max(
                    f.bit_length() - (s & -s).bit_length() + 1 for f, s in zip(field[x:], shape)
                )
                after = list(field)
                for c, bits in enumerate(shape):
                    after[x + c] |= bits << y
                if max(after) >> h == 0:
                    yield i + 1, after, turns

    def wins(i, field, budget):
        if budget < 0 or i >= len(terms):
            return budget >= 0
        keep = terms[i:].count(-1) + 1
        field = tuple(trim(col, keep) for col in field)
        if failed.get((i, field), -1) >= budget:
            return False
        if any(wins(j, after, budget - cost) for j, after, cost in moves(i, field)):
            return True
        failed[i, field] = budget
        return False

    if not wins(0, EMPTY, FREE):
        return f"Lose at {max(failed)[0] + 1}"
    return f"Win, rotation: {next(b for b in range(99) if wins(0, EMPTY, b))}"


numbers = map(int, sys.stdin.buffer.read().split())
for _ in range(next(numbers)):
    n, h = next(numbers), next(numbers)
    sys.stdout.write(solve(h, [next(numbers) for _ in range(n)]) + "\n")
