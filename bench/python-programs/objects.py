"""Builds trees of dicts, and drops most of them. Its argument is how many."""
import sys
from typing import Any


def tree(depth: int) -> dict[str, Any]:
    if depth == 0:
        return {"leaf": [float(depth), str(depth + 10)]}
    return {"left": tree(depth - 1), "right": tree(depth - 1), "depth": depth}


kept = []
for number in range(int(sys.argv[1])):
    made = tree(12)
    if number % 50 == 0:
        kept.append(made)
