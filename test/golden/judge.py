"""Comparing an outcome with what its case expects."""
import difflib
import json
from collections import Counter
from itertools import islice
from typing import Any, Iterator

from .case import Case
from .launch import Outcome

MOST_LINES_SHOWN = 25


def output_differences(expected: bytes, actual: bytes) -> Iterator[str]:
    def lines(output: bytes) -> list[str]:
        return output.decode(errors="backslashreplace").split("\n")

    if actual != expected:
        yield "stdout differs (- expected, + actual):"
        difference = difflib.unified_diff(lines(expected), lines(actual), n=1, lineterm="")
        yield from islice(difference, 2, 2 + MOST_LINES_SHOWN)


def entries_by_stack(profile: bytes) -> Counter[str]:
    """Entries for each path of Main's cost centres in a -pj profile, leaving out the CAF cost centres."""
    report = json.loads(profile)
    centres = {centre["id"]: centre for centre in report["cost_centres"]}
    counts: Counter[str] = Counter()
    pending: list[tuple[dict[str, Any], tuple[str, ...]]] = [(report["profile"], ())]
    while pending:
        node, path = pending.pop()
        centre = centres[node["id"]]
        if centre["module"] == "Main" and not centre["is_caf"]:
            path = (*path, centre["label"])
            counts[";".join(path)] += node["entries"]
        pending += [(child, path) for child in node["children"]]
    return counts


def count_differences(what: str, expected: Counter[str] | None, actual: Counter[str]) -> Iterator[str]:
    if expected is not None:
        for name in sorted(expected.keys() | actual.keys()):
            if actual[name] != expected[name]:
                yield f"{what}: {name} was entered {actual[name]} times, not {expected[name]}"


def profile_differences(case: Case, profile: bytes) -> Iterator[str]:
    try:
        stacks = entries_by_stack(profile)
    except (ValueError, KeyError) as problem:
        yield f"Main.prof is not a JSON profile: {problem!r}"
        return
    entries: Counter[str] = Counter()
    for path, count in stacks.items():
        entries["Main." + path.rsplit(";", 1)[-1]] += count
    yield from count_differences("entries", case.entries, entries)
    yield from count_differences("stacks", case.stacks, stacks)


def complaints(case: Case, outcome: Outcome) -> list[str]:
    """The lines that say how the outcome falls short; none if it is right."""
    lines = []
    if outcome.status is None:
        lines.append("ran out of time")
    elif outcome.status != case.status:
        lines.append(f"exit status {outcome.status}, not {case.status}")
    lines += [f"stderr lacks: {line}" for line in case.stderr_lines if line not in outcome.stderr]
    if lines:
        lines += [f"| {line}" for line in outcome.stderr.splitlines()[:MOST_LINES_SHOWN]]
    lines += output_differences(case.stdout, outcome.stdout)
    if case.needs_profile:
        lines += profile_differences(case, outcome.profile)
    return lines
