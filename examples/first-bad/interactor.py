"""Usage: interactor.py INPUT ANSWER FEEDBACK_DIR. Exits with 42 for right and 43 for wrong."""

from __future__ import annotations

import sys
from pathlib import Path


def objection() -> str | None:
    n, first = map(int, Path(sys.argv[1]).read_text().split())
    allowed = (n - 1).bit_length()
    print(n, flush=True)
    for _ in range(allowed + 1):
        words = sys.stdin.buffer.readline().split()
        if len(words) != 2 or not words[1].isdigit() or len(words[1]) > 10:
            return "a line must hold `?` or `!`, and a version"
        mark, version = words[0], int(words[1])
        if mark == b"!":
            return None if version == first else f"the first bad version is {first}"
        if mark != b"?" or not 1 <= version <= n:
            return "that is no question about a version"
        print("bad" if version >= first else "good", flush=True)
    return f"more than {allowed} questions"


why = objection()
if why:
    Path(sys.argv[3], "judgemessage.txt").write_text(why + "\n")
sys.exit(43 if why else 42)
