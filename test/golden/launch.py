"""Running a case in a scratch copy of its folder."""
import os
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .case import Case, contents


@dataclass(frozen=True)
class Way:
    """A way to run a program that must not change what it does."""

    flags: tuple[str, ...] = ()
    rts_flags: tuple[str, ...] = ()


WAYS = {
    "default": Way(),
    "unoptimised": Way(flags=("-O0", "--no-jit")),
    "interpreted": Way(flags=("--no-jit",)),
    "stress": Way(flags=("-dcore-lint",), rts_flags=("-A16k", "-DS")),
}

# A sanitizer exits with 1 by default, which would pass for the compile error that a case expects.
SANITIZER_OPTIONS = {"ASAN_OPTIONS": "exitcode=99", "UBSAN_OPTIONS": "exitcode=99:print_stacktrace=1"}


@dataclass(frozen=True)
class Outcome:
    status: int | None  # None if it ran out of time; negative if a signal ended it.
    stdout: bytes
    stderr: str
    profile: bytes


def command_line(mpicensus: list[str], case: Case, way: Way) -> list[str]:
    rts_flags = [*way.rts_flags, *(["-pj"] if case.needs_profile else [])]
    rts_words = ["+RTS", *rts_flags, "-RTS"] if rts_flags else []
    # The case's own words come last, so that they override the way's.
    return [*mpicensus, "run", *way.flags, *case.flags, case.main, *rts_words, *case.arguments]


def launch(mpicensus: list[str], case: Case, way: Way, timeout_seconds: float) -> Outcome:
    with tempfile.TemporaryDirectory(prefix="golden-") as scratch:
        folder = shutil.copytree(case.folder, Path(scratch) / "case", copy_function=shutil.copyfile)
        try:
            run = subprocess.run(command_line(mpicensus, case, way), cwd=folder, input=case.stdin, capture_output=True,
                                 env=SANITIZER_OPTIONS | os.environ, timeout=timeout_seconds)
        except subprocess.TimeoutExpired as late:
            return Outcome(None, late.stdout or b"", (late.stderr or b"").decode(errors="replace"), b"")
        return Outcome(run.returncode, run.stdout, run.stderr.decode(errors="replace"), contents(folder / "Main.prof"))
