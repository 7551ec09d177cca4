"""What the command tests share: where the programs are, and running one with a deadline."""
import os
import shutil
import subprocess
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("MC_BUILD", SOURCE / "build"))
MPIEXEC = os.environ.get("MPIEXEC") or shutil.which("mpiexec.mpich") or "mpiexec"

Run = subprocess.CompletedProcess[str]


def run(*command: str | Path, folder: Path | None = None, ranks: int | None = None, seconds: int = 120) -> Run:
    """Run a command, under the launcher if `ranks` is given. One that overruns ends with status 124."""
    launcher = [MPIEXEC, "-n", str(ranks)] if ranks else []
    # timeout(1) sends TERM first, which lets the launcher take its ranks down with it.
    return subprocess.run(["timeout", "--kill-after=5", str(seconds), *launcher, *command], cwd=folder,
                          stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace")
