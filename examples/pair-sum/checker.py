"""Usage: checker.py INPUT ANSWER FEEDBACK_DIR < output. Exits with 42 for right and 43 for wrong."""

import sys
from pathlib import Path


def is_right(words: list[bytes]) -> bool:
    n, target, *a = map(int, Path(sys.argv[1]).read_text().split())
    if words == [b"-1"]:
        return Path(sys.argv[2]).read_text().split() == ["-1"]
    if len(words) != 2 or not all(word.isdigit() and len(word) < 10 for word in words):
        return False
    i, j = map(int, words)
    return i != j and 1 <= i <= n and 1 <= j <= n and a[i - 1] + a[j - 1] == target


sys.exit(42 if is_right(sys.stdin.buffer.read().split()) else 43)
