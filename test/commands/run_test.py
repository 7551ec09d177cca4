"""`mpicensus run`, from a source file to the merged profile."""
import json
import re
from collections import Counter

from harness import BUILD, MPIEXEC, run
from profile_case import ProfileCase

LOAD_BYTES = 20_000 * (24 + 16)  # Of a light rank of Lopsided.hs: a list cell and an Int for each row.
TEN_MILLION = 10_000_000


class MergingRanks(ProfileCase):
    def check_lopsided(self, ranks: int, heavy: int) -> str:
        job = self.run_program("Lopsided.hs", str(heavy), ranks=ranks)
        self.assertEqual(job.returncode, 0, job.stderr)
        self.assertEqual(job.stdout.count("200000"), 1)
        self.assertEqual(job.stderr.count("mpicensus: Lopsided ran on"), 1)
        self.assertRegex(job.stderr, r"Retained by +newStore \(\S*Lopsided.hs:13\)")
        row = self.rows("Lopsided.census", "cost-centre")[0]
        self.assertEqual((row["name"], row["max_rank"]), ("loadTable", str(heavy)))
        self.assertEqual(len(self.rows("Lopsided.census", "rank")), ranks)
        made = [row for row in self.rows("Lopsided.census", "function") if row["name"] == "loadTable"][0]
        self.assertAlmostEqual(int(made["max"]), 10 * LOAD_BYTES, delta=1000)
        self.assertAlmostEqual(int(made["sum"]), (9 + ranks) * LOAD_BYTES, delta=1000 * ranks)
        return job.stderr

    def test_names_the_rank_with_ten_times_the_data_and_its_cost_centre(self) -> None:
        summary = self.check_lopsided(ranks=4, heavy=2)
        self.assertRegex(summary, r"Made by +loadTable \(\S*Lopsided.hs:9\): \d\.\d MB on rank 2,")
        self.assertRegex(summary, r"Balance +rank 2 holds \d+\.\d times the median")
        self.assertLessEqual(summary.count("\n"), 32)

    def test_one_rank(self) -> None:
        self.check_lopsided(ranks=1, heavy=0)

    def test_three_ranks(self) -> None:
        self.check_lopsided(ranks=3, heavy=1)

    def test_sixteen_ranks(self) -> None:
        self.check_lopsided(ranks=16, heavy=13)

    def test_ranks_on_two_nodes(self) -> None:
        self.set_environment(MPIR_CVAR_NUM_CLIQUES="2")
        self.check_lopsided(ranks=5, heavy=3)

    def test_ranks_may_differ_in_stacks_length_and_fate(self) -> None:
        job = self.run_program("Diverging.hs", "+RTS", "-pj", "-hc", ranks=4)
        self.assertEqual(job.returncode, 1)
        self.assertEqual(job.stderr.count("rank two gives up"), 1)
        self.assertRegex(job.stderr, r"Failed +rank 2 with status 1")
        report = json.loads(self.text_of("Diverging.prof"))
        labels = {centre["id"]: centre["label"] for centre in report["cost_centres"]}
        calls: Counter[str] = Counter()
        pending = [report["profile"]]
        while pending:
            node = pending.pop()
            pending += node["children"]
            calls[labels[node["id"]]] += sum(c["entries"] for c in node["children"] if labels[c["id"]] == "shared")
        self.assertEqual(+calls, {"onlyOnZero": 10, "onlyOnOne": 19, "onlyOnTwo": 5})
        self.assertEqual([rank["exit_status"] for rank in report["ranks"]], [0, 0, 1, 0])
        self.assertGreaterEqual(report["ranks"][1]["elapsed_ns"], 300_000_000)
        self.samples("Diverging.hp")

    def test_every_rank_reads_the_named_input_and_otherwise_none_waits_for_any(self) -> None:
        self.write("Count.hs", "main = getContents >>= print . length")
        self.write("input", "seven!\n")
        self.assertEqual(self.mpicensus("run", "--stdin", "input", "Count.hs", ranks=3).stdout.split(), ["7"] * 3)
        self.assertEqual(self.mpicensus("run", "Count.hs", ranks=3).stdout.split(), ["0"] * 3)


class Mistakes(ProfileCase):
    def check_refused(self, status: int, cause: str, *words: str) -> None:
        before = set(self.folder.iterdir())
        job = self.mpicensus("run", *words, ranks=3)
        self.assertEqual((job.returncode, job.stdout), (status, ""))
        self.assertEqual(job.stderr.count(cause), 1, job.stderr)
        self.assertEqual(set(self.folder.iterdir()), before)

    def test_ranks_may_name_copies_of_one_program_but_not_another(self) -> None:
        for name, text in ("A", "one"), ("Copy", "one"), ("B", "two"):
            self.write(f"{name}.hs", f'main = putStrLn "{text}"')
        start = ["-n", "1", BUILD / "mpicensus", "run"]
        self.assertEqual(run(MPIEXEC, *start, "A.hs", ":", *start, "Copy.hs", folder=self.folder).stdout, "one\none\n")
        job = run(MPIEXEC, *start, "A.hs", ":", *start, "B.hs", folder=self.folder)
        self.assertEqual((job.returncode, job.stdout), (1, ""))
        self.assertEqual(job.stderr.count("B.hs is not rank 0's (on rank 1)"), 1, job.stderr)

    def test_a_compile_error_is_printed_once(self) -> None:
        self.write("Bad.hs", "main :: IO ()\nmain = print missing\n")
        self.check_refused(1, "Bad.hs:2:14:", "Bad.hs")

    def test_bad_usage_and_bad_files_are_reported_once_and_before_the_run(self) -> None:
        self.write("Hi.hs", 'main = putStrLn "hi"')
        self.check_refused(2, "+RTS -Q is not supported", "Hi.hs", "+RTS", "-Q")
        self.check_refused(1, "Absent.hs", "Absent.hs")
        self.check_refused(1, "absent/p: cannot write", "-o", "absent/p", "Hi.hs")
        self.check_refused(1, "would overwrite Hi.hs", "-o", "./Hi.hs", "Hi.hs")
        self.check_refused(1, "absent: cannot read", "--stdin", "absent", "Hi.hs")

    def test_a_report_that_cannot_be_written_costs_neither_the_status_nor_the_profile(self) -> None:
        job = self.run_program("Lopsided.hs", "0", "+RTS", "-p", "-poabsent/stem")
        self.assertEqual(job.returncode, 0)
        self.assertIn("warning: absent/stem.prof: cannot write", job.stderr)
        self.assertEqual(self.rows("Lopsided.census", "cost-centre")[0]["name"], "loadTable")


class GhcsFiles(ProfileCase):
    def test_the_retainer_legend_stays_out_of_the_prof_file(self) -> None:
        self.run_program("Lopsided.hs", "1", "+RTS", "-p", "-hr", "-RTS", ranks=2)
        lines = self.text_of("Lopsided.prof").splitlines()
        self.assertIn("Time and Allocation Profiling Report  (Final)", lines[0])
        root = max(number for number, line in enumerate(lines) if line.startswith("MAIN "))
        for line in lines[root:]:
            self.assertRegex(line, r"^ *\S+ +\S+ +\S+ +\d+ +\d+( +\d+\.\d){4}$")
        self.assertRegex("\n".join(lines), r"loadTable .* 220002 ")
        band = max(self.samples("Lopsided.hp"), key=Counter.total).most_common(1)[0][0]
        number = re.findall(r"^\((\d+)\)newStore$", band)[0]
        self.assertIn(f"SET {number} = {{<Main.newStore,Main.CAF>", self.text_of("Lopsided.retainers"))

    def test_one_run_writes_every_breakdown_with_the_same_totals(self) -> None:
        self.run_program("Lopsided.hs", "0", "+RTS", "-hc", "-hm", "-hd", "-hy", "-hT", "-hr", ranks=2)
        totals = [sample.total() for sample in self.samples("Lopsided.hp")]
        for flag, largest in {"hm": "Main", "hd": ":", "hy": "[]", "hT": "GHC.Types.:", "hr": "newStore"}.items():
            samples = self.samples(f"Lopsided.{flag}.hp")
            self.assertEqual([sample.total() for sample in samples], totals, flag)
            band = max(samples, key=Counter.total).most_common(1)[0][0]
            self.assertTrue(band.endswith(largest), band)
        again = self.mpicensus("report", "Lopsided.census", "--format", "hp")
        self.assertEqual(again.stdout, self.text_of("Lopsided.hp"))

    def test_a_run_too_short_for_a_collection_still_has_a_sample(self) -> None:
        self.write("Hi.hs", 'main = putStrLn "hi"')
        job = self.mpicensus("run", "Hi.hs", "+RTS", "-hc", "-s")
        self.assertRegex(job.stderr, r"\d bytes allocated in the heap")
        self.assertTrue(any(self.samples("Hi.hp")))

    def test_censuses_follow_allocation_when_asked_and_can_be_turned_off(self) -> None:
        self.write("Churn.hs", "main = print (length (show (product [1 .. 5000 :: Integer])))")
        self.mpicensus("run", "--census-every", "1m", "Churn.hs", "+RTS", "-A64k")
        self.mpicensus("report", "Churn.census", "--format", "hp", "-o", "Churn.hp")
        megabytes = int(self.rows("Churn.census", "rank")[0]["allocated"]) >> 20
        self.assertGreaterEqual(len(self.samples("Churn.hp")), max(megabytes, 10))
        self.assertIn("no census was taken", self.mpicensus("run", "--no-census", "Churn.hs").stderr)


class Extremes(ProfileCase):
    def test_a_stack_overflow_still_writes_the_profile(self) -> None:
        job = self.run_program("Deep.hs", "recursion", "1000000", "+RTS", "-K1m", "-p", ranks=2)
        self.assertEqual(job.returncode, 2)
        self.assertRegex(job.stderr, r"(?i)stack (space )?overflow")
        self.assertIn("recurse", self.text_of("Deep.prof"))

    def test_a_heap_overflow_still_writes_the_profile_and_names_the_cause(self) -> None:
        job = self.run_program("Deep.hs", "list", str(TEN_MILLION), "+RTS", "-M16m", ranks=2)
        self.assertEqual(job.returncode, 251)
        self.assertRegex(job.stderr, r"(?i)heap (exhausted|overflow)")
        self.assertEqual(self.rows("Deep.census", "cost-centre")[0]["name"], "makeList")

    def check_deep(self, shape: str, least_bytes_each: int, *flags: str) -> None:
        job = self.run_program("Deep.hs", shape, str(TEN_MILLION), "+RTS", *flags)
        self.assertEqual((job.returncode, job.stdout), (0, f"{TEN_MILLION}\n"), job.stderr)
        largest = self.rows("Deep.census", "retainer")[0]
        self.assertGreaterEqual(int(largest["sum"]), (TEN_MILLION - 1) * least_bytes_each)

    def test_a_list_ten_million_long(self) -> None:
        self.check_deep("list", 24, "-hr")

    def test_a_chain_of_ten_million_thunks(self) -> None:
        self.check_deep("chain", 24, "-hr")

    def test_a_recursion_ten_million_deep(self) -> None:
        self.check_deep("recursion", 8, "-hr", "-xt")
