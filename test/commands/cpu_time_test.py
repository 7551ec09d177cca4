"""CPU time under `exec`. The programs go by their threads' CPU clocks, so the load on the machine does not matter."""
import platform
import re
import subprocess
import unittest
from collections import Counter
from pathlib import Path

from exec_case import MIB, ExecCase, built, line_of
from harness import BUILD, mpi_compiler, run
from profile_case import HERE

NEEDS_IDLE_CORES = True
IS_X86 = platform.machine() == "x86_64"


def program() -> Path:
    return built("cpu.c", "-fopenmp", "-lrt")


class CpuCase(ExecCase):
    def finish(self, *words: str | Path) -> None:
        self.assertEqual(self.succeed(*words).stdout, "finished\n")

    def seconds(self, key: str, metric: str = "time") -> Counter[str]:
        seconds: Counter[str] = Counter()
        for row in self.rows("job.census", key, "--metric", metric):
            seconds[row["name"]] += int(row["sum"]) / 1e9
        return seconds

    def assert_times(self, **expected: float) -> None:
        """Of functions, with all that they call."""
        seconds = self.seconds("function")
        for name, time in expected.items():
            self.assertAlmostEqual(seconds[name], time, delta=time / 4, msg=f"{name} in {seconds}")


class Attribution(CpuCase):
    def test_every_thread_has_its_time_on_its_own_line(self):
        self.finish(program(), "threads")
        self.assert_times(in_main=0.2, in_thread=0.4, in_masked_thread=0.2, in_c11_thread=0.2)
        hottest = self.rows("job.census", "line", "--metric", "time")[0]
        self.assertIn(line_of("cpu.c", "The hot line"), hottest["source"])
        self.assertGreater(int(hottest["sum"]), 0.8e9)

    def test_threads_shorter_than_a_tick_add_up_and_leave_no_timer(self):
        self.finish(program(), "brief")
        self.assertAlmostEqual(self.seconds("function")["in_brief_thread"], 0.27, delta=0.2)

    def test_a_stack_passes_through_a_signal_handler(self):
        self.finish(program(), "handler")
        stacks = self.seconds("stack")
        whole = sum(time for stack, time in stacks.items() if re.match("main;raise_signal;.*in_handler;burn", stack))
        self.assertAlmostEqual(whole, 0.4, delta=0.1, msg=stacks)

    def test_time_in_the_c_library_and_in_ours_is_the_callers(self):
        self.finish(program(), "libraries")
        self.assert_times(in_libraries=0.4, in_prologues=0.2)
        stacks = self.seconds("stack")
        self.assertEqual([stack for stack in stacks if re.search("in_(libraries|prologues).*(0x|mc::)", stack)], [])

    @unittest.skipUnless(IS_X86, "the functions are in assembler")
    def test_code_without_tables_has_callers_and_wrong_tables_cost_only_those(self):
        self.finish(program(), "assembler")
        stacks = self.seconds("stack")
        self.assertAlmostEqual(stacks["main;in_assembler;without_tables"], 0.2, delta=0.05, msg=stacks)
        self.assertAlmostEqual(stacks["(outer frames omitted);with_wrong_tables"], 0.2, delta=0.05, msg=stacks)
        self.assertEqual(self.sums("function")["in_assembler"], MIB)

    @unittest.skipUnless(IS_X86, "a function's extent is known only there")
    def test_a_stripped_function_is_one_row(self):
        self.finish(built("cpu.c", "-fopenmp", "-lrt", "-s", name="stripped-cpu"), "libraries")
        self.assertAlmostEqual(self.seconds("cost-centre").most_common(1)[0][1], 0.4, delta=0.1)

    def check_openmp(self, executable: Path) -> None:
        self.set_environment(OMP_WAIT_POLICY="active", GOMP_SPINCOUNT="infinite")
        self.finish(executable, "openmp")
        waits = self.seconds("function", "openmp")
        self.assertAlmostEqual(waits["with_openmp"], 0.2, delta=0.06, msg=waits)
        self.assertAlmostEqual(waits["(idle OpenMP threads)"], 0.4, delta=0.3, msg=waits)
        self.assert_times(read_openmp_clock=0.2)
        times = self.seconds("function")
        self.assertLess(times["with_openmp"] - times["read_openmp_clock"], 0.1)

    @unittest.skipUnless(IS_X86, "elsewhere all time in the runtime is waiting")
    def test_spinning_in_openmp_is_waiting_and_its_clock_is_work(self):
        self.check_openmp(program())

    @unittest.skipUnless(IS_X86 and "libomp.so.5" in subprocess.getoutput("/sbin/ldconfig -p"), "needs LLVM's OpenMP")
    def test_likewise_with_the_runtime_of_llvm(self):
        self.check_openmp(built("cpu.c", "-fopenmp", "-lrt", "-l:libomp.so.5", name="llvm-cpu"))

    def test_spinning_in_mpi_is_not_work(self):
        build = run(mpi_compiler("mpicc"), "-O2", "-g", HERE / "native/late_rank.c", "-o", "late", folder=self.folder)
        self.assertEqual(build.returncode, 0, build.stderr)
        self.succeed("./late", ranks=2)
        seconds = self.seconds("function")
        self.assertAlmostEqual(seconds["compute"], 0.4, delta=0.1)
        self.assertLess(seconds["wait_for_others"], 0.05)

    def test_time_before_an_exec_stays_and_children_are_unharmed(self):
        self.succeed(program(), "children")
        self.assert_times(in_main=0.2, afterwards=0.2)

    def test_a_thread_of_the_c_librarys_own_does_not_end_the_sampling(self):
        self.finish(program(), "aio")
        self.assert_times(afterwards=0.2)


class NoHarm(CpuCase):
    def test_no_sleep_is_cut_short_and_the_programs_timer_is_its_own(self):
        self.finish(program(), "signals")
        self.assert_times(burn=0.5, afterwards=0.2)

    def test_likewise_by_the_clock_for_old_kernels(self):
        result = run("setarch", "--uname-2.6", BUILD / "mpicensus", "exec", "-o", "job.census", program(), "signals",
                     folder=self.folder)
        self.assertEqual(result.stdout, "finished\n", result.stderr)
        self.assertGreater(self.seconds("function")["afterwards"], 0.1)

    def test_a_handler_keeps_all_of_a_tight_signal_stack(self):
        self.finish(program(), "tight")

    def test_a_thread_whose_signal_stack_is_too_small_is_named_as_not_sampled(self):
        self.finish(program(), "useless")
        self.assert_times(**{"(threads not sampled)": 0.4, "in_main": 0.2})

    def test_a_low_limit_on_queued_signals_is_left_to_the_program(self):
        self.assertIn("signal: 33", self.succeed("cat", "/proc/self/timers").stdout)
        result = run("prlimit", "--sigpending=500", BUILD / "mpicensus", "exec", "-o", "job.census", "cat",
                     "/proc/self/timers", folder=self.folder)
        self.assertEqual((result.returncode, result.stdout), (0, ""), result.stderr)

    def test_the_handler_calls_nothing_that_locks_or_allocates(self):
        objects = [path for path in (BUILD / "src/native/preload/cpu").glob("*.o") if "timers" not in path.name]
        objects += (BUILD / "src/native/preload/python").glob("libmpicensus*-f*.o")
        called, defined = (set(run("nm", "-C", kind, "--just-symbols", *objects).stdout.splitlines())
                           for kind in ("--undefined-only", "--defined-only"))
        self.assertIn("syscall", called)
        safe = (r"syscall|getpid|mem(cpy|move|set|chr|cmp)|strlen|_*sigsetjmp|__errno_location|_r_debug"
                r"|std::_Hash_bytes.*")
        of_compiler = r"_Unwind_(Backtrace|GetIPInfo)|_GLOBAL_OFFSET_TABLE_|__\w+_chk\w*"
        ours = (r"mc::native::(known_place|module_numbered|path_of|read_description|run_on_own_stack|own_action"
                r"|answer_stack_request)\(.*")
        self.assertEqual([name for name in called - defined if not re.fullmatch(f"{safe}|{of_compiler}|{ours}", name)],
                         [])
