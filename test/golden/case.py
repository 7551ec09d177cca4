"""Reading a golden case from its folder. test/README.md describes the files."""
import shlex
from collections import Counter
from dataclasses import dataclass
from pathlib import Path


class MalformedCase(Exception):
    """A case's folder cannot be run, or would pass whatever happened."""


@dataclass(frozen=True)
class Case:
    name: str
    folder: Path
    main: str
    flags: list[str]
    arguments: list[str]
    stdin: bytes
    status: int
    stdout: bytes
    stderr_lines: list[str]
    entries: Counter[str] | None
    stacks: Counter[str] | None

    @property
    def needs_profile(self) -> bool:
        return self.entries is not None or self.stacks is not None


def contents(file: Path) -> bytes:
    return file.read_bytes() if file.exists() else b""


def read_counts(file: Path) -> Counter[str] | None:
    if not file.exists():
        return None
    rows = (line.split(" ", 1) for line in file.read_text(encoding="utf-8").splitlines())
    return Counter({name: int(count) for count, name in rows})


def read_case(folder: Path, name: str) -> Case:
    mains = [main for main in ("Main.hs", "Main.lhs") if (folder / main).exists()]
    if len(mains) != 1:
        raise MalformedCase(f"{folder}: expected one of Main.hs and Main.lhs")
    case = Case(
        name=name,
        folder=folder,
        main=mains[0],
        flags=shlex.split(contents(folder / "flags").decode()),
        arguments=shlex.split(contents(folder / "args").decode()),
        stdin=contents(folder / "stdin"),
        status=int(contents(folder / "status") or 0),
        stdout=contents(folder / "stdout"),
        stderr_lines=[line for line in contents(folder / "stderr").decode().splitlines() if line.strip()],
        entries=read_counts(folder / "entries"),
        stacks=read_counts(folder / "stacks"),
    )
    if not (case.stdout or case.stderr_lines or case.needs_profile):
        raise MalformedCase(f"{folder}: expects nothing; add stdout, stderr, entries or stacks")
    return case


def find_cases(root: Path, filters: list[str]) -> list[Case]:
    named = ((folder, folder.relative_to(root).as_posix()) for folder in sorted(root.glob("*/*")) if folder.is_dir())
    return [read_case(folder, name) for folder, name in named if not filters or any(text in name for text in filters)]
