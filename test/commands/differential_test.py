"""Each program is run alone and under `exec`, and must print the same and end with the same status."""
import ctypes.util
import os
import re
import shlex
import shutil
import unittest

from exec_case import MIB, ExecCase, built, line_of
from harness import BUILD, is_hydra, run
from profile_case import HERE

PYTHON = os.environ.get("MPI4PY_PYTHON")


class DifferentialCase(ExecCase):
    def same(self, *command, ranks=None, limits="", options=(), status=None):
        """Gives the run under exec. The ranks' lines may come in any order."""
        def outcome(*start):
            # The last command keeps the shell there, to turn a death by signal into a status.
            script = f'{limits}\n"$@"' if ranks else f'{limits}\n"$@"; exit $?'
            result = run("bash", "-c", script, "bash", *start, *command, folder=self.folder, ranks=ranks, seconds=60)
            return result, ((sorted if ranks else list)(result.stdout.splitlines()), result.returncode)

        alone, expected = outcome()
        self.assertTrue(alone.stdout, alone.stderr)
        self.assertNotEqual(alone.returncode, 124, "it hangs alone")
        ours, found = outcome(BUILD / "mpicensus", "exec", "-o", "job.census", *options, "--")
        self.assertEqual(found, expected, ours.stderr)
        if status is not None:
            self.assertEqual(ours.returncode, status, ours.stderr)
        return ours


class Symbols(DifferentialCase):
    NAMES = ["MPI_Init", "MPI_Allreduce", "MPI_Allreduce_c", "PMPI_Barrier", "MPI_Session_init", "_Znwm", "__cxa_throw",
             "mallocx", "mi_malloc", "tc_malloc", "free_sized", "reallocarray", "malloc", "execve"]

    def mpi_library(self):
        return re.search(r"/\S*/libmpi(ch)?\.so\S*", run("ldd", built("finalise.c")).stdout)[0]

    def test_a_program_sees_no_name_that_it_does_not_see_alone(self):
        listing = run("nm", "-D", "--defined-only", "--just-symbols", BUILD / "libmpicensus-preload.so")
        self.assertIn("malloc", listing.stdout.split())
        self.assertIn("MPI_Init: 0", self.same(built("symbols.c"), *self.NAMES, *listing.stdout.split()).stdout)

    def test_an_mpi_that_is_opened_keeps_its_scope_and_its_names(self):
        self.same(built("symbols.c"), "load", self.mpi_library(), *self.NAMES, ranks=2, status=0)
        self.assertEqual(len(self.rows("job.census", "rank")), 2)

    def test_an_mpi_that_is_called_through_dlsym_is_followed(self):
        self.set_environment(GIVE_UP="yes")
        result = self.execute(built("symbols.c"), "load", self.mpi_library(), ranks=2)
        self.assertIn("Exited with status 3 without calling MPI_Finalize", result.stderr)

    @unittest.skipUnless(PYTHON, "maint/site runs this, with the mpi4py of its MPI")
    def test_mpi4py(self):
        result = self.same(PYTHON, HERE / "native/collectives.py", ranks=2, status=0)
        self.assertIn("rank 1: 3.0 42 42 [0, 1]", result.stdout)
        self.assertEqual(len(self.rows("job.census", "rank")), 2)

    def test_a_deep_bound_plugin_allocates_and_frees_in_view(self):
        self.same(built("processes.c"), "deep-bound", built("plugin.c", "-shared", "-fPIC", name="plugin.so"))
        functions = self.sums("function")
        self.assertEqual((functions["allocate"], functions["message"]), (MIB, MIB + 99 * 4096))

    def test_the_allocators_own_entry_points(self):
        for library, function in (("jemalloc", "by_jemalloc"), ("mimalloc", "by_mimalloc"),
                                  ("tcmalloc_minimal", "by_tcmalloc")):
            with self.subTest(library):
                if not (file := ctypes.util.find_library(library)):
                    self.skipTest(f"{library} is not installed")
                self.same(built("allocators.c", "-Wl,--no-as-needed", f"-l:{file}", name=library), status=0)
                functions = self.sums("function")
                self.assertEqual((functions[function], functions["by_array"]), (MIB, MIB))
                self.assertAlmostEqual(functions["in_small_blocks"], 16 * MIB, delta=MIB)

    def test_sanitizers(self):
        for sanitizer, habit, status in (("address", "idle-threads", 1), ("address", "overrun", 1),
                                         ("address", "nothing", 0), ("leak", "nothing", 0), ("leak", "again", 23)):
            with self.subTest(sanitizer=sanitizer, habit=habit):
                program = built("processes.c", f"-fsanitize={sanitizer}", name=sanitizer)
                self.assertIn("no census", self.same(program, habit, "3", status=status).stderr)

    def test_a_sanitized_program_has_its_backtraces_whatever_options_a_wrapper_sets(self):
        program = built("processes.c", "-fsanitize=address", name="address")
        result = self.same("env", "ASAN_OPTIONS=exitcode=9", program, "overrun", status=9)
        self.assertRegex(result.stderr, "(?s)rank 0 failed.*sanitizer.*" + line_of("processes.c", "message(8)"))


class Finalising(DifferentialCase):
    def ends_well(self, *command, **how):
        result = self.same(*command, ranks=2, status=0, **how)
        self.assertEqual(self.sums("function")["build_mesh"], 14 * MIB)
        self.assertEqual(self.sums("unfreed")["main;build_mesh"], 14 * MIB)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["job.census"])
        return result

    def test_a_callback_that_communicates(self):
        self.ends_well(built("finalise.c"), "callback")

    def test_a_rank_that_is_out_of_descriptors(self):
        self.set_environment(UCX_LOG_LEVEL="fatal")  # Its complaints have the time in them.
        self.ends_well(built("finalise.c"), "descriptors", limits="ulimit -n 256")

    def test_a_rank_that_is_out_of_communicators(self):
        self.ends_well(built("finalise.c"), "communicators")

    def test_a_rank_that_is_late(self):
        self.ends_well(built("finalise.c"), "late")

    @unittest.skipUnless(is_hydra(), "each rank needs a process group of its own")
    def test_a_fault_signal_that_is_sent_to_the_group_and_handled(self):
        self.assertIn("2 signals", self.ends_well(built("finalise.c"), "group-signals").stdout)

    def test_a_wrapper_that_sets_ld_preload_on_one_rank(self):
        self.ends_well("sh", "-c", '[ "$PMI_RANK" = 0 ] && export LD_PRELOAD=libm.so.6; exec "$0"', built("finalise.c"))

    def test_another_pmpi_tool_sees_only_the_programs_calls(self):
        self.assertIn("1 calls", self.ends_well(built("finalise.c", "-DCOUNTER", name="counted")).stdout)

    def test_sessions_keep_their_status(self):
        result = self.same(built("finalise.c"), "session-status", ranks=2)
        self.assertNotIn("failed", result.stderr)
        if is_hydra():  # Open MPI's launcher kills the job as soon as one rank has left with a status.
            self.assertEqual(self.sums("function")["build_mesh"], 14 * MIB)

    def test_a_rank_that_gives_up_is_reported_with_its_stack(self):
        for habit, call in (("session-fails", "MPI_Session_finalize"), ("errx", "MPI_Finalize")):
            result = self.execute(built("finalise.c"), habit, ranks=2)
            self.assertEqual(result.returncode, 3, result.stderr)
            place = line_of("finalise.c", "errx(3")
            self.assertRegex(result.stderr, f"(?s)rank 1 failed.*{call}.*{place}.*MPI_Barrier")


class Signals(DifferentialCase):
    STACKS = ("plain", "onstack", "own", "own-onstack")

    def test_actions_read_back_and_are_inherited_as_they_were_set(self):
        self.same(built("signals.c"), "actions", status=0)

    def test_a_handler_runs_on_the_stack_that_it_asked_for(self):
        for stack in self.STACKS:
            with self.subTest(stack):
                self.same(built("signals.c"), "large-frames", stack, status=0)

    def test_a_call_is_restarted_only_if_the_handler_asked_for_that(self):
        self.assertIn("read gives -1", self.same(built("signals.c"), "restart", status=0).stdout)

    def test_a_handler_that_runs_once(self):
        self.same(built("signals.c"), "once", status=135)

    def test_only_a_handler_with_a_stack_survives_an_overflow_and_the_others_get_a_report(self):
        self.same(built("signals.c"), "overflow", "own-onstack", status=0)
        for stack in self.STACKS[:-1]:
            with self.subTest(stack):
                self.assertIn("stack overflow", self.same(built("signals.c"), "overflow", stack, status=139).stderr)

    def test_a_handler_on_a_small_stack(self):
        self.same(built("signals.c"), "small-stack", status=4)

    def test_faults_as_part_of_the_programs_work(self):
        self.same(built("signals.c"), "many-faults", "onstack", status=0)

    def test_a_fatal_signal_during_sigsuspend(self):
        self.same(built("signals.c"), "suspend", limits="ulimit -c 0", status=131)

    def test_sigusr1_is_the_programs_own(self):
        self.same(built("signals.c"), "usr1", status=138)
        self.same("bash", "-c", 'trap "echo checkpoint" USR1; kill -USR1 $$; sleep 0.1; echo end', status=0)


class Limits(DifferentialCase):
    def test_idle_threads_have_no_arenas_and_the_last_of_thousands_has_its_stack(self):
        self.assertIn("1 arenas", self.same(built("processes.c"), "idle-threads", "2500", status=0).stdout)
        self.assertEqual(self.sums("stack")["in_last_thread"], 3 * MIB)

    def test_address_space(self):
        result = self.same(built("processes.c"), "address-space", limits="ulimit -v 1000000")
        self.assertIn("there is room", result.stdout)

    def test_file_size(self):
        self.same(built("processes.c"), "large-file", "1000", limits="ulimit -f 64", status=0)
        self.assertEqual(self.sums("function")["in_parent"], 2 * MIB)
        self.same(built("processes.c"), "large-file", "1000000", limits="ulimit -f 64 -c 0", status=153)

    def test_a_small_stack(self):
        self.same(built("processes.c"), "large-file", "0", limits="ulimit -s 64", options=["--retainers"], status=0)
        self.assertEqual(self.table("cost-centre")["in_parent"]["source"], line_of("processes.c", "in_parent(void)"))

    def test_a_crash_with_no_descriptor_left_has_its_stack(self):
        result = self.same(built("processes.c"), "no-descriptors", limits="ulimit -n 64", status=139)
        self.assertIn(line_of("processes.c", "(void*)8"), result.stderr)


class Processes(DifferentialCase):
    def test_a_child_of_any_kind_of_fork_is_not_charged_to_its_parent(self):
        self.same(built("processes.c"), "bare-forks", status=0)
        self.assertNotIn("in_child", self.sums("function"))

    def test_a_program_that_executes_itself_keeps_its_earlier_peak(self):
        self.same(built("processes.c"), "again", status=0)
        self.assertEqual(self.sums("function")["in_child"], 32 * MIB)

    def test_a_wrapper_that_sets_the_environment_is_obeyed_and_seen_through(self):
        for settings in (["-i", "A=b"], ["-i", "LD_PRELOAD=libm.so.6", "ASAN_OPTIONS=", "Z=1"]):
            self.same("env", *settings, built("processes.c"), "environment", status=0)
            self.assertEqual(self.sums("function")["in_parent"], 2 * MIB)
        self.same(built("processes.c"), "spawn", status=0)

    def test_the_c_librarys_other_ways_out(self):
        for habit in ("errx", "quick"):
            self.same(built("processes.c"), habit, status=4)


class Names(DifferentialCase):
    def plugin(self, name, size, *flags):
        return built("plugin.c", "-shared", "-fPIC", f"-DNAME={name}", f"-DSIZE={size}", *flags,
                     name=f"{name}{len(flags)}.so")

    def test_a_plugin_that_is_replaced_under_its_name(self):
        for flags in ((), ("-Wl,--build-id=none",)):
            for replace in ("cp --remove-destination", "cp"):
                with self.subTest(flags=flags, replace=replace):
                    plugins = self.plugin("alpha", MIB, *flags), self.plugin("gamma", 2 * MIB, *flags)
                    self.same(built("processes.c"), "kernels",
                              *(f"{replace} {shlex.quote(str(plugin))} kernel.so" for plugin in plugins))
                    functions = self.sums("function")
                    self.assertEqual((functions["alpha"], functions["gamma"]), (MIB, 2 * MIB))

    def rebuilt_while_running(self, then, *words):
        shutil.copy(built("processes.c"), self.folder / "job")
        shutil.copy(built("processes.c", "-Din_parent=innocent", "-O0", name="rebuilt"), self.folder / "new")
        return self.execute("./job", "after", then, *words)

    def test_a_program_that_is_rebuilt_keeps_the_names_of_the_one_that_ran(self):
        result = self.rebuilt_while_running("mv new job", "and abort")
        self.assertIn(line_of("processes.c", "raise(SIGABRT)"), result.stderr)
        self.assertEqual(self.sums("stack")["main;in_parent"], 2 * MIB)

    def test_a_journal_whose_program_has_since_changed_has_offsets_and_a_warning(self):
        self.rebuilt_while_running("sleep 2; cp -r job.census.parts kept")
        (self.folder / "new").rename(self.folder / "job")
        report = self.mpicensus("report", "kept", "--format", "csv", "--by", "function")
        self.assertIn("job is no longer the file that the job loaded", report.stderr)
        self.assertIn("job+0x", report.stdout)
        self.assertNotRegex(report.stdout, "innocent|in_parent")

    def test_the_peak_of_a_steady_heap_has_no_bias(self):
        peaks = []
        for _ in range(12):
            self.succeed(built("processes.c"), "steady")
            peaks.append(self.sums("function")["steady_particle"])
        # Five standard errors of the mean. The maximum of the estimate would be a third too high.
        self.assertAlmostEqual(sum(peaks) / len(peaks), 1_024_000, delta=125_000)
