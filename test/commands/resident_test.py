"""Resident memory under `exec`: whose each page is, the moment of the peak, phases, pools and failed allocations."""
import functools

from exec_case import PROGRAMS, ExecCase, built, line_of
from harness import BUILD, mpi_compiler, run
from profile_case import HERE

MB = 1_000_000


@functools.cache
def include_folder():
    return run(BUILD / "mpicensus", "--include-dir").stdout.strip()


def program(*flags, name=""):
    return built("resident.c", "-I" + include_folder(), *flags, name=name)


class ResidentCase(ExecCase):
    def amounts(self, key, metric="resident", *words):
        amounts = {}
        for row in self.rows("job.census", key, "--metric", metric, *words):
            amounts[row["name"]] = amounts.get(row["name"], 0) + int(row["max"])
        return amounts

    def assert_about(self, amount, expected, within=0.06):
        self.assertAlmostEqual(amount / expected, 1, delta=within, msg=f"{amount} is not about {expected}")

    def measure(self, *words, ranks=None):
        """Runs a job, whose regions must add up to the kernel's figure, and gives resident bytes by function."""
        self.succeed(*words, ranks=ranks)
        regions = self.amounts("region", "resident", "--rank", "0")
        resident = int(self.rows("job.census", "rank")[0]["max_resident"])
        self.assertEqual(sum(regions.values()), resident)
        self.assertLess(regions.get("other", 0), resident / 20, regions)
        return self.amounts("function")


class Pages(ResidentCase):
    def test_what_was_never_written_does_not_count(self):
        functions = self.measure(program(), "untouched")
        self.assert_about(functions["fill"], 50 * MB)
        self.assertLess(functions["reserve"], 7 * MB)  # With huge pages it is rounded up.
        self.assertLess(functions.get("only_read", 0), 3 * MB)
        self.assertEqual(self.amounts("function", "live")["reserve"], 400 * MB)
        first = self.rows("job.census", "line", "--metric", "resident")[0]
        self.assertTrue(first["source"].endswith(line_of("resident.c", "/* filled */")), first)

    def test_a_small_programs_own_line_comes_before_the_c_librarys_code(self):
        self.succeed(program(), "small")
        self.assertEqual(self.rows("job.census", "line", "--metric", "resident")[0]["name"], "fill")

    def test_a_peak_that_is_over_at_once_is_measured(self):
        self.assert_about(self.measure(program(), "brief")["fill"], 100 * MB)
        self.assert_about(self.measure(program(), "brief-mapping")["mapped_and_filled"], 60 * MB)

    def test_blocks_that_are_freed_during_a_slow_census_keep_their_pages(self):
        self.succeed(program(), "slow-list")
        self.assert_about(self.amounts("function")["make_list"], 60 * MB, within=0.1)

    def test_small_blocks_explain_the_peak_though_the_allocator_keeps_them_afterwards(self):
        for options in ([], ["--exact"]):
            self.assert_about(self.measure(*options, program(), "list")["make_list"], 60 * MB)

    def test_pages_that_were_given_back_stop_counting(self):
        functions = self.measure(program(), "given-back")
        self.assertLess(functions.get("mapped_and_filled", 0), MB)
        self.assert_about(functions["fill_later"], 80 * MB)

    def test_a_reservation_counts_where_it_is_committed(self):
        self.assert_about(self.measure(program(), "commit")["commit"], 50 << 20)

    def test_holes_are_the_allocators(self):
        self.measure(program(), "fragment")
        self.assert_about(self.amounts("region")["allocator"], 60 * MB)

    def test_variables_stacks_files_and_segments(self):
        self.assert_about(self.measure(program(), "regions")["attach_segment"], 10 * MB)
        stacks = self.amounts("stack")
        self.assert_about(stacks["static;table"], 40 * MB)
        self.assert_about(stacks["stacks;other threads"], 30 * MB, within=0.1)
        self.assert_about(stacks["files;mesh.dat"], 20 * MB)

    def test_a_window_is_its_lines_and_mappings_count_once_mpi_has_patched_the_c_library(self):
        result = run(mpi_compiler("mpicc"), "-O1", "-g", HERE / "native/windows.c", "-o", "windows", folder=self.folder)
        self.assertEqual(result.returncode, 0, result.stderr)
        functions = self.measure("./windows", ranks=2)
        self.assert_about(functions["share_table"], 60 * MB)
        self.assert_about(functions["map_buffer"], 30 * MB)
        self.assert_about(self.amounts("region")["windows"], 60 * MB)

    def test_a_library_that_patches_munmap_finds_the_c_librarys(self):
        words = (program(), "whose", "mmap", "munmap", "mremap", "madvise", "shmat", "shmdt", "brk")
        alone = run(*words).stdout
        self.assertIn("libc.", alone)
        self.assertEqual(self.succeed(*words).stdout, alone)

    def test_mappings_count_however_the_program_was_linked(self):
        for number, flags in enumerate((["-fno-plt", "-Wl,-z,now"], ["-no-pie", "-fno-pie", "-Wl,--hash-style=sysv"])):
            functions = self.measure(program(*flags, name=f"resident-{number}"), "brief-mapping")
            self.assert_about(functions["mapped_and_filled"], 60 * MB)


class Annotations(ResidentCase):
    def test_they_do_nothing_in_a_program_that_runs_alone(self):
        for mode in ("pool", "phases"):
            result = run(program(), mode)
            self.assertEqual((result.returncode, result.stdout, result.stderr), (0, "finished\n", ""))

    def test_the_header_is_strict_c89_and_cpp(self):
        for flags in (["gcc", "-xc", "-std=c89"], ["g++", "-xc++", "-std=c++98"]):
            self.write("use.c", '#include <mpicensus.h>\nint main(void) { mpicensus_phase("a"); return 0; }\n')
            result = run(*flags, "-pedantic", "-Wall", "-Wextra", "-Werror", "-I", include_folder(), "use.c",
                         folder=self.folder)
            self.assertEqual(result.returncode, 0, result.stderr)

    def test_a_pools_blocks_are_charged_to_their_users(self):
        resident = self.measure(program("-no-pie", "-fno-pie", name="resident-fixed"), "pool")
        self.assert_about(resident["cells"], 40 * MB)
        self.assert_about(resident["grids"], 20 * MB)
        self.assertLess(resident.get("spare", 0) + resident.get("scratch", 0), 5 * MB)
        live = self.amounts("function", "live")
        self.assert_about(live["cells"], 40 * MB)
        self.assertEqual((live["grids"], live["spare"]), (20 * MB, 30 * MB))
        self.assert_about(live["main"], 100 * MB, within=0.001)

    def test_a_pool_of_small_chunks_is_not_counted_twice(self):
        for options in ([], ["--exact"]):
            self.assert_about(self.measure(*options, program(), "small-chunks")["cells"], 40 * MB)
            self.assert_about(self.amounts("function", "live")["main"], 40 * MB)

    def test_each_phase_has_its_own_peak_and_its_own_allocations(self):
        self.measure(program(), "phases")
        for metric, within in (("live", 0.001), ("alloc", 0.001), ("resident", 0.2)):
            phases = self.amounts("phase", metric)
            self.assert_about(phases["read"], 60 * MB, within)
            self.assert_about(phases["solve"], 30 * MB, within)
        self.assert_about(self.amounts("phase", "time")["write "], 0.3e9, within=0.25)

    def test_fortran_modules_common_blocks_phases_and_pools(self):
        result = run(mpi_compiler("mpif90"), "-g", "-std=f2008", "-Wall", "-Werror",
                     f"{include_folder()}/mpicensus.f90", HERE / "native/modules.f90", "-o", "modules", folder=PROGRAMS)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("finished", run(PROGRAMS / "modules").stdout)
        self.assert_about(self.measure(PROGRAMS / "modules")["solve"], 16 * MB)
        stacks = self.amounts("stack")
        self.assert_about(stacks["static;fields::pressure"], 32 * MB)
        self.assert_about(stacks["static;scratch_"], 20 * MB)
        self.assertEqual(list(self.amounts("phase"))[:2], ["solve", "start up"])


class FailedAllocations(ResidentCase):
    def test_one_is_recorded_with_its_size_and_stack(self):
        self.succeed(program(), "refused")
        self.assertEqual(self.amounts("stack", "refused"), {"main;ask_too_much": 7_200_000 * MB})

    def test_under_a_limit_so_is_a_small_one(self):
        self.succeed(program(), "exhaust")
        self.assertEqual(self.amounts("stack", "refused")["main;exhaust"], 1000)
