"""A test that builds the programs of native/ and runs them under `mpicensus exec`."""
import atexit
import functools
import shutil
import tempfile
from pathlib import Path

from harness import Run, mpi_compiler, run
from profile_case import HERE, ProfileCase

MIB = 1 << 20
PROGRAMS = Path(tempfile.mkdtemp())
atexit.register(shutil.rmtree, PROGRAMS)
COMPILERS = {"job.cpp": mpi_compiler("mpicxx"), "finalise.c": mpi_compiler("mpicc"),
             "lines.cpp": mpi_compiler("mpicxx"), "ocean.f90": mpi_compiler("mpif90"),
             "wrappers.f90": mpi_compiler("mpif90"), "like_ghc.c": mpi_compiler("mpicc")}


@functools.cache
def built(source: str, *flags: str, name: str = "") -> Path:
    """Each program is built once, for all the tests that use it."""
    program = PROGRAMS / (name or Path(source).stem)
    compiler = COMPILERS.get(source, "g++" if source.endswith(".cpp") else "gcc")
    shutil.copytree(HERE / "native", PROGRAMS, dirs_exist_ok=True)
    result = run(compiler, "-O2", "-g", "-pthread", source, "-o", program, *flags, folder=PROGRAMS)
    assert result.returncode == 0, result.stderr
    return program


def habits() -> Path:
    return built("habits.c", "-fopenmp")


def line_of(source: str, text: str) -> str:
    """FILE:LINE of the one line that has `text`."""
    [number] = [n for n, line in enumerate((HERE / "native" / source).read_text().splitlines(), 1) if text in line]
    return f"{source}:{number}"


class ExecCase(ProfileCase):
    def execute(self, *words: str | Path, ranks: int | None = None) -> Run:
        return self.mpicensus("exec", "-o", "job.census", *words, ranks=ranks)

    def succeed(self, *words: str | Path, ranks: int | None = None) -> Run:
        result = self.execute(*words, ranks=ranks)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def table(self, key: str) -> dict[str, dict[str, str]]:
        return {row["name"]: row for row in self.rows("job.census", key)}

    def sums(self, key: str) -> dict[str, int]:
        sums: dict[str, int] = {}
        for row in self.rows("job.census", key):
            sums[row["name"]] = sums.get(row["name"], 0) + int(row["sum"])
        return sums
