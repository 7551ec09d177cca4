"""`mpicensus exec` on programs that GHC built."""
import shutil
import unittest

from exec_case import MIB, ExecCase, built
from harness import run
from profile_case import HERE

GHC = HERE / "profiles" / "ghc"
LOGS = HERE / "profiles" / "eventlogs"
LOG = f"like_ghc.eventlog={LOGS / 'info-tables.eventlog'}"
HEAP = f"like_ghc.hp={GHC / 'stack.hp'}"
REPORT = f"like_ghc.prof={GHC / 'stack.prof'}"


class GhcCase(ExecCase):
    def amounts(self, key, metric="live"):
        return {row["name"]: int(row["sum"]) for row in self.rows("job.census", key, "--metric", metric)}

    def kept_files(self, program="like_ghc"):
        return sorted(path.name for path in self.folder.glob(f"{program}.ghc/*/*"))


class LikeGhc(GhcCase):
    def setUp(self):
        super().setUp()
        self.program = built("like_ghc.c")

    def test_without_flags_the_heap_is_one_resident_row(self):
        summary = self.succeed(self.program).stderr
        self.assertEqual(self.amounts("line", "resident")["GHC heap"], 48 * MIB)
        self.assertRegex(summary, r"Made by +GHC heap: 50.3 MB(?s:.*)build with -rtsopts")
        self.assertNotRegex(summary, r"fill_heap makes|Never freed|\n  1\. ")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["job.census"])

    def test_each_ranks_files_are_kept_apart_and_merged(self):
        for words in [], ["mpi"]:
            self.write("like_ghc.prof", "precious")
            job = self.succeed(self.program, REPORT, HEAP, *words, ranks=2)
            self.assertEqual(job.stdout, f"{3 + len(words)} words in {self.folder.resolve()}\n" * 2)
            self.assertEqual(self.amounts("cost-centre", "alloc")["work"], 2 * 132_000_040)
            self.assertEqual(self.amounts("cost-centre", "time")["work"], 2 * 56_000_000)
            self.assertEqual(self.amounts("cost-centre")["</>"], 2 * 960_000)
            self.assertEqual(self.amounts("line", "resident")["GHC heap"], 2 * 48 * MIB)
            self.assertEqual(self.text_of("like_ghc.prof"), "precious")
            self.assertNotIn("Cut short", job.stderr)
            self.assertIn("122 ms in GHC's ticks", job.stderr)
        self.assertIn("MPI_Barrier", self.amounts("function", "calls"))
        self.assertEqual([name.partition(".")[2] for name in self.kept_files()].count("prof"), 4)

    def test_a_killed_job_keeps_what_was_written(self):
        job = self.execute(self.program, LOG, "mpi", "wait", ranks=2)
        self.assertNotEqual(job.returncode, 0)
        self.assertRegex(job.stderr, r"(?s)SIGKILL.*\n  1\. record \(Meters.hs:27\) leaves thunks")
        self.assertEqual(self.amounts("function")["record"], 2 * 37_983_296)
        self.assertEqual(self.kept_files(), ["rank0.eventlog", "rank1.eventlog"])

    def test_a_lone_ranks_file_stays_where_ghc_puts_it(self):
        self.succeed(self.program, HEAP)
        self.assertEqual(self.text_of("like_ghc.hp"), (GHC / "stack.hp").read_text())
        self.assertEqual((self.amounts("cost-centre")["</>"], self.kept_files()), (960_000, []))

    def test_a_file_in_the_ranks_own_folder_stays_there(self):
        script = 'n=${PMI_RANK:-$OMPI_COMM_WORLD_RANK}; mkdir rank$n && cd rank$n && exec "$@"'
        self.succeed("sh", "-c", script, "sh", self.program, HEAP, ranks=2)
        self.assertEqual(self.text_of("rank1/like_ghc.hp"), (GHC / "stack.hp").read_text())
        self.assertEqual(self.amounts("cost-centre")["</>"], 2 * 960_000)

    def test_a_name_from_a_flag_is_known_and_the_programs_own_files_are_left_alone(self):
        self.succeed(self.program, f"trace={LOGS / 'info-tables.eventlog'}", f"mine.hp={GHC / 'stack.hp'}", "+RTS",
                     "-oltrace", ranks=2)
        self.assertEqual(self.kept_files(), ["rank0.eventlog", "rank1.eventlog"])
        self.assertTrue((self.folder / "mine.hp").exists())

    def test_a_file_that_is_opened_again_is_a_new_one(self):
        self.succeed(self.program, f"like_ghc.hp={GHC / 'module.hp'}", HEAP, ranks=2)
        self.assertEqual(self.kept_files(), ["rank0-2.hp", "rank0.hp", "rank1-2.hp", "rank1.hp"])
        self.assertEqual(self.amounts("cost-centre")["</>"], 2 * 960_000)

    def test_the_summary_says_when_ghc_filtered_its_samples(self):
        summary = self.succeed(self.program, HEAP, "+RTS", "-hc", "-hmMain").stderr
        self.assertIn("censuses count only what passes -hmMain", summary)

    def test_an_earlier_runs_file_is_not_read(self):
        shutil.copy(GHC / "stack.hp", self.folder / "like_ghc.hp")
        self.succeed(self.program)
        self.assertNotIn("</>", self.amounts("cost-centre"))

    def test_a_damaged_file_costs_only_its_own_figures(self):
        job = self.succeed(self.program, REPORT, f"like_ghc.hp={GHC / 'Journal.hs'}")
        self.assertRegex(job.stderr, r"warning: \S+like_ghc.hp:1:1: this is neither")
        self.assertEqual(self.amounts("cost-centre", "time")["work"], 56_000_000)


@unittest.skipUnless(shutil.which("ghc"), "there is no ghc")
class BuiltByGhc(GhcCase):
    def test_a_stripped_program_is_known(self):
        self.write("Echo.hs", "import System.Environment\n"
                              "main = getArgs >>= print >> print (foldr (+) 0 [1 .. 2000000 :: Integer])\n")
        compiled = run("ghc", "-v0", "-rtsopts", "-optl-s", "Echo.hs", folder=self.folder)
        self.assertEqual(compiled.returncode, 0, compiled.stderr)
        job = self.succeed("./Echo", "a", "+RTS", "-hT", "-i0.01", "-RTS", "b", ranks=2)
        self.assertEqual(job.stdout.count('["a","b"]\n'), 2)
        self.assertEqual(self.kept_files("Echo"), ["rank0.hp", "rank1.hp"])
        self.assertIn("STACK", self.amounts("closure-type"))
        self.assertEqual(next(iter(self.amounts("line", "resident"))), "GHC heap")
        self.assertNotIn("Echo+0x", job.stderr)
