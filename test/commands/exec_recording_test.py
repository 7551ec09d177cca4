"""What `exec` records of one process, and that it leaves the program alone."""
import ctypes.util
import re
import shutil
import subprocess
import unittest

from exec_case import MIB, ExecCase, built, habits, line_of
from harness import BUILD, run

FAMILIES = {
    "by::plain": 100_001, "by::zeroed": 102_000, "by::resized": 103_000, "by::aligned": 104_000, "by::paged": 105_000,
    "by::old_aligned": 106_000, "by::array": 107_000, "by::no_throw": 108_000, "by::over_aligned": 102_400,
    "by::copied": 11, "by::posix": 109_000, "by::failed_resize": 110_000, "by::container": 160_000,
    "by::holed_mapping": 2 * MIB, "by::map": 2 * MIB, "by::grown_mapping": 4 * MIB, "by::spike": 8 * MIB,
}


class Recording(ExecCase):
    def families(self):
        self.assertEqual(self.succeed("--exact", "--", built("families.cpp")).stdout, "refused\n")
        return {name: size for name, size in self.sums("function").items() if name.startswith("by::")}

    def test_every_way_to_allocate_counts_at_the_true_peak(self):
        self.assertEqual(self.families(), FAMILIES)

    @unittest.skipUnless(ctypes.util.find_library("jemalloc"), "jemalloc is not installed")
    def test_another_allocator_gives_the_same_census(self):
        self.set_environment(LD_PRELOAD="libjemalloc.so.2", ASAN_OPTIONS="verify_asan_link_order=0")
        self.assertEqual(self.families(), FAMILIES)
        self.assertLess(sum(self.sums("stack").values()), 16 * MIB + 200_000)

    def test_a_container_is_a_type_and_its_user_the_maker(self):
        self.families()
        self.assertEqual(self.sums("type")["std::vector<double>"], 160_000)
        self.assertEqual(self.table("cost-centre")["by::container"]["source"],
                         line_of("families.cpp", "numbers.resize"))

    def test_what_was_never_freed_is_apart_from_the_peak(self):
        self.families()
        unfreed = self.sums("unfreed")
        self.assertEqual(unfreed["main;by::late"], MIB)
        self.assertNotIn("main;by::spike", unfreed)

    def test_sampling_estimates_small_blocks(self):
        self.succeed(habits(), "small")
        # Five standard errors: see Note [Sampling].
        self.assertAlmostEqual(self.sums("function")["small_particle"], 16e6, delta=2.4e6)

    def test_threads_and_openmp_lose_nothing(self):
        self.succeed("--exact", habits(), "threads")
        functions = self.sums("function")
        self.assertEqual((functions["in_thread"], functions["in_parent"]), (4_000_000, 6 * MIB))

    def test_a_child_is_not_the_rank(self):
        self.succeed(habits(), "children")
        functions = self.sums("function")
        self.assertEqual(functions["in_parent"], 2 * MIB)
        self.assertNotIn("in_child", functions)

    def test_a_wrapper_script_is_seen_through(self):
        for last_line in ('"$@"; status=$?; ls / >/dev/null; exit $status', 'exec env "$@"'):
            self.write("wrap", f"#!/bin/sh\ndate >/dev/null\n{last_line}\n")
            (self.folder / "wrap").chmod(0o755)
            self.succeed("./wrap", habits(), "children")
            self.assertEqual(self.sums("stack")["main;in_parent"], 2 * MIB)

    def test_stacks_pass_through_realigned_frames_and_signal_handlers(self):
        self.succeed(habits(), "frames")
        stacks = self.sums("stack")
        self.assertEqual(stacks["main;realigned;in_parent"], 2 * MIB)
        self.assertEqual([size for name, size in stacks.items() if re.fullmatch("main;.*handler;in_parent", name)],
                         [2 * MIB])

    def test_libraries_that_load_at_one_address_stay_apart(self):
        plugins = [built("plugin.c", "-shared", "-fPIC", f"-DNAME={name}", f"-DSIZE={size}", name=f"{name}.so")
                   for name, size in (("alpha", MIB), ("gamma", 2 * MIB))]
        self.succeed(habits(), "plugins", *plugins, plugins[0])
        functions = self.table("function")
        self.assertEqual([(functions[name]["module"], int(functions[name]["sum"])) for name in ("alpha", "gamma")],
                         [("alpha.so", 2 * MIB), ("gamma.so", 2 * MIB)])

    def test_very_many_stacks_all_keep_their_callers(self):
        self.succeed(habits(), "paths")
        functions = self.sums("function")
        self.assertNotIn("(outer frames omitted)", functions)
        self.assertAlmostEqual(functions["small_particle"], 48 << 22, delta=10e6)

    def test_a_stripped_program_shows_module_and_offset(self):
        self.succeed(built("habits.c", "-s", name="bare"), "child")
        self.assertRegex(next(iter(self.sums("stack"))), r"^bare\+0x[0-9a-f]+;bare\+0x[0-9a-f]+$")

    def test_the_profile_does_not_grow_with_the_allocations(self):
        sizes = []
        for count in (1000, 1_000_000):
            self.succeed("--exact", habits(), "repeat", str(count))
            sizes.append((self.folder / "job.census").stat().st_size)
        self.assertLess(sizes[1], 2 * sizes[0])


class Retainers(ExecCase):
    def test_each_kind_of_root_is_named_and_the_rest_is_lost(self):
        self.succeed("--retainers", built("holders.cpp"))
        roots = self.sums("root")
        self.assertAlmostEqual(roots["global cache::table"], 8 * MIB, delta=1000)
        self.assertEqual(roots["thread-local per_thread"], 3 * MIB)
        self.assertEqual(roots["global into_the_middle"], 2 * MIB)
        self.assertEqual(roots["global mapped"], 2 * MIB)
        self.assertAlmostEqual(roots.get("thread 1", 0) + roots.get("thread 2", 0), 5 * MIB, delta=10_000)
        self.assertAlmostEqual(roots["main thread"], 20 * MIB, delta=10_000)
        self.assertEqual(self.sums("lost")["main;lose_cycle"], 700_000)
        self.assertAlmostEqual(self.sums("retainer")["global cache::table"], 8 * MIB, delta=1000)
        self.assertRegex(self.mpicensus("why", "job.census", "remember").stdout, r"(?s)cache::table.*remember")

    def test_millions_of_blocks_are_read_in_parts_and_none_is_missed(self):
        self.succeed("--retainers", built("millions.c"))
        roots = self.sums("root")
        self.assertEqual((roots["global early"], roots["global late"]), (1_998_000 * 24, 999_000 * 24))
        self.assertAlmostEqual(self.sums("lost")["main;grow"], 3000 * 24, delta=5 * 24)


class NoHarm(ExecCase):
    def test_input_output_status_and_descriptors_are_the_programs(self):
        command = [habits(), "echo", "--exact"]
        plain, ours = (subprocess.run([*start, *command], input="text\n", cwd=self.folder, capture_output=True,
                                      text=True, timeout=60) for start in ([], [BUILD / "mpicensus", "exec"]))
        self.assertEqual((ours.stdout, ours.returncode), (plain.stdout, 7))
        self.assertTrue((self.folder / "habits.census").is_file())

    def test_the_programs_own_handlers_run(self):
        self.assertEqual(self.succeed(habits(), "recover").stdout, "recovered\n")
        self.assertEqual(self.succeed(habits(), "checkpoint").stdout, "checkpoint after signal 15\n")

    def test_a_fault_in_the_recorder_stops_only_the_recording(self):
        result = self.succeed(habits(), "broken-frame")
        self.assertEqual(result.stdout, "survived\n")
        self.assertEqual(result.stderr.count("stopped recording"), 1, result.stderr)
        self.assertEqual(self.sums("function")["in_parent"], 2 * MIB)

    def test_a_static_program_is_refused(self):
        result = self.execute(built("habits.c", "-static", name="static"))
        self.assertEqual(result.returncode, 1)
        self.assertIn("statically linked", result.stderr)

    def test_mistakes_are_named(self):
        self.write("input", "precious")
        for words, status, text in [
            ([], 2, "needs a program"), (["--exat", "true"], 2, "did you mean --exact"),
            (["--hang-timeout", "soon", "true"], 2, "number of seconds"), (["no-such-thing"], 1, "no such program"),
            (["./input"], 1, "cannot run"), (["-o", "input", "cat", "input"], 1, "would overwrite input"),
        ]:
            result = self.mpicensus("exec", *words)
            self.assertEqual(result.returncode, status, words)
            self.assertIn(text, result.stderr)

    def test_an_installation_can_be_moved_even_to_a_path_with_a_blank(self):
        home = self.folder / "my tools"
        for name, folder in (("mpicensus", "bin"), ("libmpicensus-preload.so", "lib/mpicensus")):
            (home / folder).mkdir(parents=True)
            shutil.copy(BUILD / name, home / folder)
        run(home / "bin/mpicensus", "exec", "-o", "job.census", habits(), "child", folder=self.folder)
        self.assertEqual(self.sums("stack")["main;in_child"], 32 * MIB)

    def test_the_signal_handlers_call_nothing_that_allocates(self):
        objects = list((BUILD / "src/native/preload/signal_safe").glob("*.o"))
        called, defined = (set(run("nm", kind, "--just-symbols", *objects).stdout.split())
                           for kind in ("--undefined-only", "--defined-only"))
        called -= defined
        self.assertIn("syscall", called)
        safe = r"syscall|__clone|getpid|mem(cpy|move|set)|str(ncpy|nlen)|sigdelset|_*sig(set|long)jmp|__errno_location"
        of_compiler = r"_Unwind_(Backtrace|GetIPInfo)|__libc_current_sigrtmax|_GLOBAL_OFFSET_TABLE_|__\w+_chk\w*"
        self.assertEqual([name for name in called if not re.fullmatch(f"{safe}|{of_compiler}", name)], [])

    def test_the_library_needs_only_libc_and_exports_only_hooks(self):
        library = BUILD / "libmpicensus-preload.so"
        needed = re.findall(r"NEEDED.*\[(.*)\]", run("readelf", "-d", library).stdout)
        self.assertEqual([name for name in needed if not re.match(r"libc\.|ld-linux", name)], [])
        exported = run("nm", "-D", "--defined-only", "--just-symbols", library).stdout.split()
        self.assertIn("malloc", exported)
        self.assertEqual([name for name in exported if re.match("_Z|_Unwind|P?MPI_", name)], [])
