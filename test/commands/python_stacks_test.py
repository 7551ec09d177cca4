"""Python under `mpicensus exec`: its lines in the census and in backtraces, its small objects, and its exceptions."""
import os
import random
import re
import shutil
import unittest

from exec_case import COMPILERS, MIB, ExecCase, built
from harness import BUILD, is_hydra, mpi_compiler
from live_job import LiveJob, wait_until
from profile_case import HERE

PYTHON = os.environ.get("MPI4PY_PYTHON", "/usr/bin/python3")
HABITS = HERE / "python/habits.py"
EXTENSION = str(HERE / "python/extension.c")
COMPILERS[EXTENSION] = mpi_compiler("mpicc")


def line(text: str) -> str:
    [number] = [n for n, each in enumerate(HABITS.read_text().splitlines(), 1) if text in each]
    return f"habits.py:{number}"


class PythonCase(ExecCase):
    def setUp(self):
        super().setUp()
        self.set_environment(EXTENSION=str(built(EXTENSION, "-shared", "-fPIC", name="libextension.so")),
                             PYTHONDONTWRITEBYTECODE="1")

    def by_line(self, *words: str) -> dict[str, int]:
        sums: dict[str, int] = {}
        for row in self.rows("job.census", "line", *words):
            place = os.path.basename(row["source"])
            sums[place] = sums.get(place, 0) + int(row["sum"])
        return sums

    def stack_with(self, size: int) -> str:
        [stack] = [row["name"] for row in self.rows("job.census", "stack") if 0 <= int(row["sum"]) - size < 60_000]
        return stack


class Census(PythonCase):
    def test_a_small_object_counts_once_whatever_the_allocator(self):
        # The debug hooks add 24 bytes at each of two levels on the way to malloc.
        for allocator, shrunk_bytes in (("default", 20e6), ("malloc", 20e6), ("pymalloc_debug", 24.8e6)):
            with self.subTest(allocator):
                self.set_environment(PYTHONMALLOC=allocator)
                self.succeed(PYTHON, HABITS, "small_objects")
                lines = self.by_line()
                self.assertAlmostEqual(lines[line("200 bytes each")], 40e6, delta=2e6)
                self.assertAlmostEqual(lines[line("down to 200 bytes")], shrunk_bytes, delta=3e6)
                self.assertLess(sum(lines.values()), shrunk_bytes + 56e6)

    def test_small_objects_are_resident_on_their_line(self):
        self.succeed(PYTHON, HABITS, "small_objects")
        self.assertAlmostEqual(self.by_line("--metric", "resident")[line("200 bytes each")], 40e6, delta=2e6)

    def test_the_summary_tells_the_lines_of_the_top_level_apart(self):
        self.write("flat.py", "large = b'1' * 150_000_000\nsmall = b'2' * 50_000_000\n")
        self.succeed(PYTHON, "flat.py")
        self.assertRegex(self.mpicensus("report", "job.census").stdout,
                         r"Allocated .*: 7\d% <module> \(flat.py:1\), 2\d% <module> \(flat.py:2\)")

    def test_every_form_of_the_line_table_is_read(self):
        generator = random.Random(16)
        text, sizes = ["kept = []", "def fill(kept):"], {}
        for number in range(60):
            text += [""] * generator.choice([0, 0, 1, 2, 3, 70, 130, 300, 5000])
            text += ["    " + "; ".join(["filler = kept"] * generator.choice([1, 1, 90]))]
            call = f"bytearray({(10 + number) * 100_000})"
            before, after = generator.choice([
                ([], []), (["    for _ in range(1):"], []), (["    try:"], ["    finally:", "        pass"])])
            text += [*before, " " * (8 if before else 4) + "kept.append(", " " * generator.choice([9, 200]) + call]
            sizes[f"lines.py:{len(text)}"] = 10 + number
            text += ["    )", *after]
        self.write("lines.py", "\n".join([*text, "fill(kept)\n"]))
        self.succeed(PYTHON, "lines.py")
        lines = self.by_line()
        self.assertEqual({place: lines.get(place, 0) // 100_000 for place in sizes}, sizes)

    def test_threads_and_generators_have_their_own_stacks(self):
        self.succeed(PYTHON, HABITS, "threads")
        self.assertRegex(self.stack_with(5 * MIB), r"^(Thread\.)?_bootstrap;.*;in_thread;produce$")
        self.assertRegex(self.stack_with(3 * MIB), r";in_thread;größe$")

    def test_an_extensions_frames_stand_between_pythons(self):
        self.succeed(PYTHON, HABITS, "mixed")
        stack = self.stack_with(7 * MIB)
        self.assertRegex(stack, r"^<module>;mixed;(.*;)?call_back;(.*;)?called_back;(.*;)?take$")
        self.assertNotRegex(stack, r"_PyEval|PyObject_|python3")

    def test_a_code_object_at_a_freed_ones_address_has_its_own_name(self):
        self.succeed(PYTHON, HABITS, "compiled_again")
        lines = self.by_line()
        self.assertEqual([lines.get(f"made{number:02}.py:1", 0) // MIB for number in range(40)], [1] * 40)

    def test_a_deep_recursion_keeps_its_innermost_line(self):
        self.succeed(PYTHON, HABITS, "deep")
        self.assertEqual(self.by_line()[line("at the bottom")] // MIB, 9)

    def test_names_survive_sigkill(self):
        self.assertEqual(self.execute(PYTHON, HABITS, "killed").returncode, 137)
        self.assertEqual(self.by_line()[line("before the signal")] // MIB, 20)


class Packages(PythonCase):
    def setUp(self):
        super().setUp()
        for name in ("site-packages/solver", "bin"):
            (self.folder / name).mkdir(parents=True)
        self.write("site-packages/tables.py", "def make(size):\n    return bytearray(size)\n")
        self.write("site-packages/solver/__init__.py", "from . import mesh\n")
        self.write("site-packages/solver/mesh.py", "import tables\n\ncells = tables.make(6 << 20)\nmain = int\n")
        self.write("site-packages/solver/__main__.py", "")
        self.set_environment(PYTHONPATH=str(self.folder / "site-packages"))

    def test_the_users_line_is_charged_and_an_import_is_one_frame(self):
        self.write("mine.py", "\nimport solver\n")
        self.succeed(PYTHON, "mine.py")
        self.assertEqual(self.stack_with(6 * MIB), "<module>;import solver;import solver.mesh;make")
        first = self.rows("job.census", "line")[0]
        self.assertEqual((os.path.basename(first["source"]), first["via"]), ("mine.py:2", "import solver"))

    def test_an_installed_application_has_its_own_lines(self):
        self.write("bin/solver", "import sys\nfrom solver.mesh import main\nsys.argv[0] = 'solver'\nsys.exit(main())\n")
        for words in (["-m", "solver"], ["bin/solver"]):
            with self.subTest(words):
                self.succeed(PYTHON, *words)
                self.assertEqual(self.by_line()["mesh.py:3"] // MIB, 6)


class Time(PythonCase):
    def test_cpu_time_goes_to_the_python_function(self):
        self.succeed(PYTHON, HABITS, "busy")
        rows = {row["name"]: int(row["sum"]) for row in self.rows("job.census", "function", "--metric", "time")}
        self.assertAlmostEqual(rows["compute"], 0.6e9, delta=0.15e9)

    def test_calls_from_one_native_stack_are_told_apart_by_pythons_frames(self):
        self.succeed(PYTHON, HABITS, "barriers", ranks=1)
        calls = {row["name"]: int(row["sum"]) for row in self.rows("job.census", "function", "--metric", "calls")}
        self.assertEqual((calls["meet_once"], calls["meet_twice"]), (300, 600))


class Failures(PythonCase):
    def test_a_crash_in_an_extension_shows_both_languages(self):
        result = self.execute(PYTHON, HABITS, "crash")
        self.assertEqual(result.returncode, 139)
        self.assertRegex(result.stderr, rf"(?s)crash \(\S*extension.c:\d+\).*crash \(\S*{line('GIL released')}\)")
        self.assertNotIn("_PyEval", result.stderr)

    def test_a_hang_shows_the_line_that_waits(self):
        result = self.execute("--hang-timeout", "1", PYTHON, HABITS, "hang", ranks=2)
        self.assertEqual(result.returncode, 70, result.stderr)
        self.assertRegex(result.stderr, rf"hang \(\S*{line('nobody sends it')}\)")
        self.assertNotRegex(result.stderr, r"__libc_start|python[\d.]*\+0x")

    def test_status_reads_the_frames_of_a_rank_that_sleeps(self):
        command = [str(BUILD / "mpicensus"), "exec", "-o", "job.census", PYTHON, str(HABITS), "asleep"]
        self.enterContext(LiveJob(command, self.folder, 1)).processes()
        wanted = rf"asleep \(\S*{line('between looks')}\)"
        wait_until(lambda: re.search(wanted, self.mpicensus("status", "job.census").stdout), "no status had the line")


class Exceptions(PythonCase):
    def report_of(self, *words: str, ranks: int | None = 2) -> str:
        result = self.execute(PYTHON, HABITS, *words, ranks=ranks)
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertEqual("Traceback (most recent call last)" in result.stderr, "abort" not in words)
        self.output = result.stdout
        report = result.stderr[result.stderr.index("mpicensus: "):]
        self.assertEqual(report.count("Uncaught exception ValueError: negative density"), 1, report)
        self.assertRegex(report, rf"innermost call first:\n +check \(\S*{line('raise ValueError')}\)\n +raises")
        return report

    def test_one_ranks_exception_ends_the_job_once_its_handlers_have_run(self):
        report = self.report_of("raises", "1", "checkpoint")
        self.assertIn("rank 1 failed", report)
        self.assertRegex(report, rf"(?s)rank 0:.*raises \(\S*{line('after the check')}\)")
        self.assertEqual(self.output, "saved\n")

    def test_equal_tracebacks_fold(self):
        self.assertIn("ranks 0-1 failed", self.report_of("raises", "all"))

    def test_a_shutdown_that_waits_for_other_ranks_is_cut_short(self):
        self.assertIn("rank 1 failed", self.report_of("raises", "1", "collective"))

    def test_the_exception_stays_the_cause_of_an_abort(self):
        self.assertIn("rank 1 failed", self.report_of("raises", "1", "abort"))

    def test_a_failed_import_ends_ranks_that_wait_to_start_mpi(self):
        self.write("early.py", "import ctypes, os\n"
                               "if os.environ['PMI_RANK'] == '1':\n    import absent\n"
                               "ctypes.CDLL(os.environ['EXTENSION']).start()\n")
        result = self.execute("--grace", "0.5", PYTHON, "early.py", ranks=2)
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertRegex(result.stderr, "rank 1 failed.*\nUncaught exception ModuleNotFoundError")

    @unittest.skipUnless(is_hydra(), "Open MPI's launcher ends a job at any status but 0")
    def test_ranks_that_do_not_use_mpi_outlive_each_others_exceptions(self):
        self.write("farm.py", "import os, time\nassert os.environ['PMI_RANK'] == '0'\ntime.sleep(1)\nprint('done')\n")
        result = self.execute("--grace", "0", PYTHON, "farm.py", ranks=2)
        self.assertEqual((result.returncode, result.stdout), (1, "done\n"), result.stderr)

    def test_without_mpi(self):
        self.report_of("raises_alone", ranks=None)

    def test_an_exception_that_leads_to_the_prompt_is_no_failure(self):
        result = self.succeed("sh", "-c", 'exec "$@" </dev/null', "sh", PYTHON, "-i", HABITS, "raises", "all", ranks=2)
        self.assertIn("negative density", result.stderr)
        self.assertNotIn("failed", result.stderr)


class OtherInterpreters(ExecCase):
    def false_python(self, version: str):
        program = built("false_python.c", "-rdynamic", f'-DVERSION="{version}"', name=f"false-{version}")
        result = self.succeed(shutil.copy(program, self.folder))
        self.assertEqual(result.stdout, "2\n")
        self.assertEqual(sum(self.sums("stack").values()) // MIB, 8)
        return result.stderr

    def test_an_unknown_version_has_native_stacks_and_one_note(self):
        self.assertEqual(self.false_python("3.99.1").count("this Python (3.99.1)"), 1)
        self.assertIn("main;_PyEval_EvalFrameDefault", self.sums("stack"))

    def test_frames_that_cannot_be_read_do_not_stop_the_recording(self):
        self.assertNotIn("warning", self.false_python("3.12.0"))
