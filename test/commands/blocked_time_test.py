"""The metric `blocked`: where a rank's main thread sleeps outside MPI."""
import sys
from collections import Counter
from pathlib import Path

from exec_case import COMPILERS, ExecCase, built
from harness import mpi_compiler

NEEDS_IDLE_CORES = True
COMPILERS["blocked.c"] = mpi_compiler("mpicc")


class BlockedTime(ExecCase):
    def seconds(self, key: str) -> Counter[str]:
        seconds: Counter[str] = Counter()
        for row in self.rows("job.census", key, "--metric", "blocked"):
            seconds[row["name"]] += int(row["sum"]) / 1e9
        return seconds

    def test_each_wait_is_on_its_own_stack_and_none_is_cut_short(self):
        for level in ("-O0", "-O2"):
            with self.subTest(level):
                output = self.succeed(built("blocked.c", level, name="blocked" + level), ranks=1).stdout
                own = {name: float(time) for name, time in map(str.split, output.splitlines())}
                seconds = self.seconds("function")
                waits = ("sleeps_once", "sleeps_often", "waits_for_a_child")
                for name in waits:
                    self.assertAlmostEqual(seconds[name], own[name], delta=own[name] / 4, msg=f"{name} in {seconds}")
                self.assertEqual((seconds["computes"], seconds["sleeps_in_mpi"]), (0, 0))
                self.assertAlmostEqual(seconds["main"], sum(seconds[name] for name in waits), delta=0.1)

    def test_a_wait_in_python_is_on_its_line(self):
        self.write("job.py", f"""import ctypes, time
mpi = ctypes.CDLL({str(built("blocked.c", "-shared", "-fPIC", name="blocked.so"))!r}, ctypes.RTLD_GLOBAL)
mpi.MPI_Init(None, None)
def checkpoint():
    time.sleep(0.5)
checkpoint()
mpi.MPI_Finalize()
""")
        self.succeed(sys.executable, "job.py", ranks=1)
        longest = self.rows("job.census", "line", "--metric", "blocked")[0]
        self.assertEqual((longest["name"], Path(longest["source"]).name), ("checkpoint", "job.py:5"))

    def test_a_program_without_mpi_has_no_such_metric(self):
        self.succeed("sleep", "0.2")
        report = self.mpicensus("report", "job.census", "--metric", "blocked")
        self.assertIn("no figures of blocked time", report.stderr)
