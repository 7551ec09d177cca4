"""What the command tests share: where the programs are, and running one with a deadline."""
import functools
import os
import shutil
import subprocess
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("MC_BUILD", SOURCE / "build"))
MPIEXEC = os.environ.get("MPIEXEC") or shutil.which("mpiexec.mpich") or "mpiexec"
TWO_HOSTS = ["-launcher", "fork", "-hosts", "127.0.0.1,127.0.0.2"]

Run = subprocess.CompletedProcess[str]


@functools.cache
def is_hydra() -> bool:
    """Whether the launcher is MPICH's. The other that the tests know is Open MPI's."""
    return "HYDRA" in subprocess.run([MPIEXEC, "--version"], capture_output=True, text=True).stdout


def mpi_compiler(name: str) -> str:
    """The one that belongs with the launcher, as mpicc.mpich does with mpiexec.mpich."""
    return str(Path(MPIEXEC).with_name(Path(MPIEXEC).name.replace("mpiexec", name)))


def launcher(ranks: int | None, hosts: int = 1) -> list[str]:
    """The words that go before a command. Under either launcher, a program finds its rank in PMI_RANK."""
    if not ranks:
        return []
    if is_hydra():
        return [MPIEXEC, *(TWO_HOSTS if hosts == 2 else []), "-n", str(ranks)]
    if hosts == 2:
        raise unittest.SkipTest("only MPICH's launcher can make two hosts of one machine")
    return [MPIEXEC, "-n", str(ranks), "sh", "-c", 'PMI_RANK=$OMPI_COMM_WORLD_RANK exec "$@"', "sh"]


def run(*command: str | Path, folder: Path | None = None, ranks: int | None = None, seconds: int = 120) -> Run:
    """Run a command, under the launcher if `ranks` is given. One that overruns ends with status 124."""
    # timeout(1) sends TERM first, which lets the launcher take its ranks down with it.
    return subprocess.run(["timeout", "--kill-after=5", str(seconds), *launcher(ranks), *command], cwd=folder,
                          stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace")
