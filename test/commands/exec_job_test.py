"""`exec` under mpiexec: the merge, and each way in which a native job dies."""
import tempfile
import unittest
from pathlib import Path

from exec_case import COMPILERS, MIB, PROGRAMS, ExecCase, built, habits, line_of
from harness import BUILD, MPIEXEC, is_hydra, run


def has_fortran():
    """An MPI's modules can be read only by the version of the compiler that built them."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "probe.f90").write_text("use mpi_f08\nend\n")
        return run(COMPILERS["ocean.f90"], "-c", "probe.f90", folder=Path(folder)).returncode == 0


needs_fortran = unittest.skipUnless(has_fortran(), "no Fortran compiler for this MPI")


class JobCase(ExecCase):
    def assert_mesh_is_merged(self):
        row = self.table("function")["build_mesh"]
        self.assertEqual([int(row[column]) for column in ("sum", "min", "max", "max_rank")],
                         [14 * MIB, 6 * MIB, 8 * MIB, 1])


class Merging(JobCase):
    def test_a_function_is_one_row_whichever_lines_its_ranks_used(self):
        result = self.succeed(built("job.cpp"), ranks=2)
        self.assertEqual(result.stdout, "done\n")
        self.assertEqual(result.stderr.count("Wrote job.census"), 1, result.stderr)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["job.census"])
        self.assert_mesh_is_merged()
        stacks = self.sums("stack")
        self.assertEqual(stacks["main;build_mesh;inlined_helper"], 8 * MIB)
        self.assertEqual(stacks["main;window_memory"], 6 * MIB)
        self.assertGreaterEqual(self.sums("module")["MPI"], stacks["main;MPI_Init_thread"])

    def test_the_reduce_goes_through_mpi_and_needs_no_shared_folder(self):
        command = []
        for rank in "01":
            (self.folder / rank).mkdir()
            command += [":", "-n", "1", "-wdir", self.folder / rank, BUILD / "mpicensus", "exec", built("job.cpp")]
        self.assertEqual(run(MPIEXEC, *command[1:]).returncode, 0)
        (self.folder / "0/job.census").rename(self.folder / "job.census")
        self.assert_mesh_is_merged()

    def test_an_mpi_that_comes_with_a_plugin_is_found(self):
        plugin = built("job.cpp", "-shared", "-fPIC", name="job.so")
        self.assertEqual(self.succeed(habits(), "host", plugin, ranks=2).stdout, "done\n")
        self.assert_mesh_is_merged()

    def test_a_status_after_finalising_is_the_jobs(self):
        self.assertEqual(self.execute(built("job.cpp"), "status", ranks=2).returncode, 5)

    def test_finalising_in_an_exit_handler_is_no_failure(self):
        self.succeed(built("job.cpp"), "finalise-at-exit", ranks=2)
        self.assert_mesh_is_merged()

    def test_a_program_that_never_finalises_keeps_its_profile(self):
        self.assertIn("without calling MPI_Finalize", self.execute(built("job.cpp"), "never-finalise", ranks=2).stderr)
        self.assert_mesh_is_merged()

    def test_ranks_with_no_mpi_merge_through_the_journal(self):
        self.succeed(habits(), "child", ranks=3)
        self.assertEqual(self.sums("function")["in_child"], 96 * MIB)

    def test_another_mpi_gets_none_of_our_calls(self):
        built("foreign_mpi.c", "-DLIBRARY", "-shared", "-fPIC", name="libmpi.so")
        self.succeed(built("foreign_mpi.c", "-L.", "-lmpi", f"-Wl,-rpath,{PROGRAMS}"), ranks=3)
        self.assertEqual(self.sums("function")["foreign_mesh"], 6 * MIB)

    def test_a_job_with_only_some_ranks_under_exec_does_not_hang(self):
        job = built("job.cpp")
        result = run(MPIEXEC, "-n", "1", job, ":", "-n", "1", BUILD / "mpicensus", "exec", job, folder=self.folder)
        self.assertEqual((result.returncode, result.stdout), (0, "done\n"), result.stderr)
        self.assertEqual(self.sums("function")["build_mesh"], 8 * MIB)

    @needs_fortran
    def test_fortran_has_its_own_names(self):
        self.succeed("--retainers", built("ocean.f90"), ranks=2)
        self.assertEqual(self.sums("function")["ocean::flood"], 4_800_000)
        self.assertEqual(self.sums("root")["global ocean::depths"], 4_800_000)


class Dying(JobCase):
    def dies(self, how, status, *texts, options=(), wrapper=()):
        result = self.execute(*options, *wrapper, built("job.cpp"), how, ranks=2)
        for text in ("rank 1", *texts):
            self.assertIn(text, result.stderr)
        if status is not None:
            self.assertEqual(result.returncode, status, result.stderr)
        self.assertNotEqual(result.returncode, 0)
        self.assert_mesh_is_merged()
        return result

    def test_a_fault(self):
        self.dies("segv", 139, "at address 0x18", line_of("job.cpp", "(24)"), "wait_for_all", "MPI_Barrier")

    def test_a_rank_that_gets_an_error_from_mpi_after_a_fault_is_not_blamed(self):
        # Open MPI gives its launcher the class of the error, MPI_ERR_RANK, before we see it.
        result = self.dies("error-after-fault", 139 if is_hydra() else 6, "rank 1 failed")
        self.assertNotIn("rank 0 failed", result.stderr)

    def test_a_fault_under_a_wrapper(self):
        self.dies("segv", 139, line_of("job.cpp", "(24)"), wrapper=("sh", "-c", '"$@"; exit $?', "sh"))

    def test_a_fault_that_the_program_handles_by_exiting(self):
        result = self.dies("own-handler", 9, "SIGSEGV", line_of("job.cpp", "(24)"))
        self.assertIn("goodbye", result.stdout)

    def test_a_fault_after_finalising(self):
        self.dies("late-crash", 139, line_of("job.cpp", "(24)"))

    def test_a_fault_after_finalising_loses_nothing_of_a_rank_that_does_not_answer(self):
        self.dies("late-crash-unheard", 139, line_of("job.cpp", "(24)"))

    def test_an_assertion(self):
        self.dies("assert", 134, "how.empty()", line_of("job.cpp", "assert(how"))

    def test_abort(self):
        self.dies("abort", 134, "SIGABRT", "misbehave")

    def test_a_call_through_a_wild_pointer(self):
        self.dies("wild-call", 139, line_of("job.cpp", "wild-call"))

    def test_a_thread_that_overflows_its_stack(self):
        self.assertLess(len(self.dies("overflow", 139, "stack overflow", "descend").stderr.splitlines()), 80)

    def test_a_thread_that_is_in_our_handler_at_a_crash_still_gives_its_stack(self):
        self.assertIn("computes_meanwhile", self.execute(built("masked.c")).stderr)

    def test_a_corrupted_heap(self):
        self.dies("corrupt", 134, "double free", line_of("job.cpp", "free(used(block));  //"))

    def test_an_exception_shows_where_it_was_first_thrown(self):
        cause = "Uncaught exception std::out_of_range: no such cell"
        self.dies("throw", 134, cause, line_of("job.cpp", "no such cell"))

    def test_mpi_abort_from_a_thread_keeps_its_code(self):
        self.dies("mpi-abort", 42, "MPI_Abort with code 42", line_of("job.cpp", "mpi-abort"))

    def test_an_error_that_mpi_finds(self):
        self.dies("bad-call", None, "nvalid rank", line_of("job.cpp", "MPI_Send"), "wait_for_all")

    def test_an_exit_without_finalising(self):
        self.dies("exit", 3, "without calling MPI_Finalize", line_of("job.cpp", "exit(3)"))

    def test_sigkill_loses_nothing_of_the_census(self):
        self.dies("kill", 137, "SIGKILL")

    def test_sigterm(self):
        self.dies("terminate", 143, "SIGTERM", line_of("job.cpp", "raise(SIGTERM)"))

    def hangs(self, how, *texts):
        headline = "the job hangs: no rank has been able to go on for 1 s"
        result = self.dies(how, 70, headline, "wait_for_all", "MPI_Barrier", *texts, options=("--hang-timeout", "1"))
        self.assertNotIn("failed on", result.stderr)
        return result.stderr

    def test_a_hang_inside_mpi(self):
        report = self.hangs("receive", line_of("job.cpp", "MPI_Recv"), "ranks 0-1: blocked in an MPI call")
        self.assertRegex(report, r"rank 1:\n.*\n +misbehave.*\n +MPI_Recv")

    def test_a_hang_on_a_lock(self):
        self.hangs("lock", line_of("job.cpp", "lock.lock()"), "rank 0: blocked in an MPI call",
                   "rank 1: blocked in a lock")

    def test_waiting_for_a_slow_rank_is_no_hang(self):
        self.succeed("--hang-timeout", "1", built("job.cpp"), "slow", ranks=2)

    @needs_fortran
    def test_error_stop(self):
        result = self.execute(built("ocean.f90"), "stop", ranks=2)
        self.assertEqual(result.returncode, 4)
        for text in ("ERROR STOP with status 4", line_of("ocean.f90", "error stop")):
            self.assertIn(text, result.stderr)
        self.assertRegex(result.stderr, "(?i)MPI_Barrier")
