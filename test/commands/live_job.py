"""A job that a test observes and sends signals to while it runs."""
import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO

from harness import launcher

PATIENCE_SECONDS = 60

# In front of a command, so that ranks talk as they would between hosts, where a peer's death is an error in MPI.
TCP_ONLY = ["env", "UCX_TLS=tcp,self", "UCX_NET_DEVICES=lo", "FI_PROVIDER=tcp", "MPIR_CVAR_NOLOCAL=1"]


def wait_until(holds: Callable[[], object], what: str, seconds: float = PATIENCE_SECONDS) -> None:
    deadline = time.monotonic() + seconds
    while not holds():
        if time.monotonic() > deadline:
            raise TimeoutError(what)
        time.sleep(0.01)


def processes_in(folder: Path) -> list[int]:
    """Those that work in this folder, which is how a job's are told from all others."""
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        try:
            if (entry / "cwd").readlink() == folder.resolve():
                found.append(int(entry.name))
        except OSError:
            continue
    return found


class LiveJob:
    """Each rank is to print `ready RANK PID`. The folder must be the job's alone."""

    def __init__(self, command: Sequence[str | Path], folder: Path, ranks: int | None, hosts: int = 1) -> None:
        self.folder = folder
        self.ranks = ranks or 1
        words = [*launcher(ranks, hosts), *command]
        self._output = tempfile.TemporaryFile()
        self._errors = tempfile.TemporaryFile()
        self.launcher = subprocess.Popen(words, cwd=folder, stdin=subprocess.PIPE, stdout=self._output,
                                         stderr=self._errors)

    def __enter__(self) -> "LiveJob":
        return self

    def __exit__(self, *_: object) -> None:
        self.kill_everything()
        with self.launcher, self._output, self._errors:
            pass

    @staticmethod
    def _text(file: IO[bytes]) -> str:
        return os.pread(file.fileno(), 1 << 24, 0).decode(errors="replace")

    @property
    def stdout(self) -> str:
        return self._text(self._output)

    @property
    def stderr(self) -> str:
        return self._text(self._errors)

    def processes(self) -> dict[int, int]:
        """Waits until every rank is ready, and gives the process of each."""
        def ready() -> dict[int, int]:
            lines = [line.split() for line in self.stdout.splitlines(keepends=True) if line.endswith("\n")]
            return {int(words[1]): int(words[2]) for words in lines if words[:1] == ["ready"]}

        wait_until(lambda: len(ready()) == self.ranks or self.launcher.poll() is not None, "the ranks did not start")
        return ready()

    def status(self) -> int:
        """Waits for the job to end, and for all its processes to go."""
        wait_until(lambda: self.launcher.poll() is not None, "the job did not end")
        wait_until(lambda: not processes_in(self.folder), "the job left a process behind", seconds=10)
        return self.launcher.wait()

    def kill_everything(self) -> None:
        """All are stopped first, so that none can report the death of another."""
        processes = processes_in(self.folder)
        for number in (signal.SIGSTOP, signal.SIGKILL):
            for process in processes:
                try:
                    os.kill(process, number)
                except ProcessLookupError:
                    continue
