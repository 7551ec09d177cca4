"""`exec --retainers` names what holds a Python program's memory as the program does."""
import os
import re
import shutil
import unittest

from exec_case import ExecCase
from harness import run
from profile_case import HERE

PYTHON = os.environ.get("MPI4PY_PYTHON", "/usr/bin/python3")
SCRIPT = HERE / "python/holders.py"
MB = 1_000_000


class PythonRetainers(ExecCase):
    def scan(self, *words: str, ranks: int | None = None) -> dict[str, int]:
        self.succeed("--retainers", PYTHON, SCRIPT, *words, ranks=ranks)
        return self.sums("root")

    def assert_root(self, roots: dict[str, int], name: str, megabytes: float) -> None:
        self.assertAlmostEqual(roots.get(name, 0) / MB, megabytes, delta=megabytes / 20, msg=f"{name} in {roots}")

    def assert_path(self, name: str, *steps: str) -> None:
        """Each step is a pattern for a row of `why NAME`, further in than the one before."""
        text = self.mpicensus("why", "job.census", name).stdout
        rows = [(len(blanks), rest) for blanks, rest in re.findall(r"^ +[\d.]+ [kM]?B( +)(.*)", text, re.M)]
        depth = 0
        for step in steps:
            while rows and not (rows[0][0] > depth and re.match(step + r"( |,|$)", rows[0][1])):
                del rows[0]
            self.assertTrue(rows, f"no {step} in\n{text}")
            depth = rows[0][0]

    def test_each_way_to_hold_memory_has_its_name(self) -> None:
        built = run("gcc", "-g", "-shared", "-fPIC", HERE / "python/table.c", "-o", "libtable.so", folder=self.folder)
        self.assertEqual(built.returncode, 0, built.stderr)
        roots = self.scan("names", "./libtable.so")
        for name, megabytes in {"global history": 8, "global Registry.entries": 4, "global model": 7,
                                "global solve": 4, "global remember": 1, "global kept": 7, "local inbox of wait": 6,
                                "cycles not yet collected": 3, "global lookup_table": 7}.items():
            self.assert_root(roots, name, megabytes)
        self.assertLess(sum(self.sums("lost").values()), 100_000)

        line = next(n for n, text in enumerate(SCRIPT.read_text().splitlines(), 1) if "line of history" in text)
        self.assert_path("history", "global history", "list", rf"\[\*\]: bytearray x 40 +names .*holders.py:{line}",
                         "buffer x 40")
        self.assert_path("cells", "global model", "Model", r"\.mesh: Mesh", r"\.cells: bytearray", "buffer")
        self.assert_path("density", r"\.fields: dict", r"\['density'\]: array.array", "buffer")
        self.assert_path("log", r"\.log: collections.deque", r"\[\*\]: bytes x 1,000")
        self.assert_path("größe", r"\.größe: set", r"\[\*\]: bytes")
        self.assert_path("solve", "functools._lru_cache_wrapper", "result: bytes x 40")
        self.assert_path("remember", "function remember", r"\.__defaults__: tuple", r"\[\*\]: list")
        self.assert_path("tally", r"\['counter'\]: function \S*<lambda>", "nonlocal tally: bytearray")
        self.assert_path("window", r"\['rows'\]: generator produce", "local window: bytearray")
        self.assert_path("evidence", r"\['error'\]: ValueError", r"\S+ frame of fail", "local evidence: bytearray")
        self.assert_path("payload", "cycles not yet collected", "Node x 3", r"\.payload: bytearray x 3")

    def test_a_result_has_the_name_that_its_caller_gave_it(self) -> None:
        self.assertGreater(self.scan("returned").get("local table of returned", 0), 17 * MB)

    def test_a_local_that_grows_until_its_function_returns_is_seen_whole(self) -> None:
        self.assert_root(self.scan("grown"), "local frames of grown", 30)

    def test_a_local_is_named_while_its_frame_is_cleared(self) -> None:
        roots = self.scan("brief")
        self.assert_root(roots, "local first of brief", 20)
        self.assert_root(roots, "local last of brief", 10)

    def test_pythons_debugging_allocator_changes_no_name(self) -> None:
        self.set_environment(PYTHONMALLOC="debug")
        self.assert_root(self.scan("grown"), "local frames of grown", 30)

    def test_a_global_that_is_deleted_is_named_at_the_peak(self) -> None:
        self.assert_root(self.scan("deleted"), "global bulk", 30)

    def test_an_argument_is_its_callers(self) -> None:
        roots = self.scan("argument")
        self.assert_root(roots, "local own of argument", 7)
        self.assert_root(roots, next(name for name in roots if name.startswith("local scratch of")), 5)

    def test_scans_change_no_count_and_no_lifetime(self) -> None:
        alone = run(PYTHON, SCRIPT, "lifetimes", folder=self.folder)
        self.assertIn("freed 19", alone.stdout)
        self.assertEqual(self.succeed("--retainers", PYTHON, SCRIPT, "lifetimes").stdout, alone.stdout)

    @unittest.skipUnless("MPI4PY_PYTHON" in os.environ, "it needs mpi4py and numpy, which maint/site installs")
    def test_ranks_merge_by_name_down_to_an_arrays_buffer(self) -> None:
        self.write("job.py", "import numpy\nfrom mpi4py import MPI\n"
                             "views = [numpy.ones(250_000)[:1] for _ in range(5 + 5 * MPI.COMM_WORLD.rank)]\n"
                             "MPI.COMM_WORLD.Barrier()\n")
        self.succeed("--retainers", PYTHON, "job.py", ranks=2)
        row = self.table("root")["global views"]
        self.assertEqual([round(int(row[column]) / MB) for column in ("min", "max")], [10, 20])
        self.assert_path("views", r"\[\*\]: numpy.ndarray x 15", r"\.base: numpy.ndarray x 15", "buffer x 15")

    def test_the_profile_is_named_after_the_script_below_a_wrapper(self) -> None:
        shutil.copy(SCRIPT, self.folder / "train.py")
        result = self.mpicensus("exec", "nice", "-n", "1", PYTHON, "-u", "train.py", "deleted")
        self.assertIn("mpicensus: train.py ran on 1 rank", result.stderr)
        self.assertEqual([path.name for path in self.folder.glob("*.census")], ["train.census"])


if __name__ == "__main__":
    unittest.main()
