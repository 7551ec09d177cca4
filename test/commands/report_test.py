"""`mpicensus report`, on a stored profile of each format version. Those files must never be rewritten."""
import json
import shutil
from collections import Counter

from profile_case import HERE, ProfileCase

STORED = HERE / "profiles" / "version-1.census"


class FormatVersionOne(ProfileCase):
    def test_keeps_its_figures(self) -> None:
        columns = ("name", "sum", "min", "mean", "max", "max_rank", "stddev", "module", "source")
        row = self.rows(STORED, "cost-centre")[0]
        self.assertEqual([row[column] for column in columns],
                         ["load", "39000000", "3000000", "9750000", "30000000", "2", "11691343", "Main",
                          "sim.hs:12:1-40"])
        largest = {"stack": "Main.CAF;main;load", "module": "Main", "type": "[]", "retainer": "newCache"}
        for key, name in largest.items():
            row = self.rows(STORED, key)[0]
            self.assertEqual((row["name"], row["sum"]), (name, "39000000"))

    def test_keeps_its_ranks(self) -> None:
        ranks = [(row["name"], row["max"], row["host"], row["core"], row["exit_status"])
                 for row in self.rows(STORED, "rank")]
        self.assertEqual(ranks[2:], [("2", "31000000", "node1", "0", "0"), ("3", "4000000", "node1", "1", "1")])
        row = self.rows(STORED, "cost-centre", "--rank", "1")[0]
        self.assertEqual((row["sum"], row["max_rank"]), ("3000000", "1"))

    def test_keeps_its_timeline(self) -> None:
        self.mpicensus("report", STORED, "--format", "hp", "--by", "type", "-o", "types.hp")
        self.assertEqual(list(map(Counter.total, self.samples("types.hp"))), [0, 23_500_000, 43_000_000, 0])

    def test_keeps_its_costs_and_its_command_line(self) -> None:
        report = json.loads(self.mpicensus("report", STORED, "--format", "json").stdout)
        self.assertEqual((report["arguments"], report["rts_arguments"]), (["sim", "100"], ["-p", "-hr"]))
        self.assertEqual((report["total_ticks"], report["total_alloc"]), (1000, 82_032_000))
        self.assertRegex(self.mpicensus("report", STORED, "--format", "prof").stdout, r"\n   load .* 4000 ")

    def test_text_starts_with_the_summary(self) -> None:
        self.assertRegex(self.mpicensus("report", STORED).stdout,
                         r"(?s)\Ampicensus: sim ran on 4 ranks.*Live bytes by retainer")


class FormatVersionTwo(ProfileCase):
    PROFILE = HERE / "profiles" / "version-2.census"

    def test_keeps_its_metrics_by_line(self) -> None:
        live = self.rows(self.PROFILE, "line")[0]
        self.assertEqual((live["source"], live["sum"], live["max"]), ("solver.cpp:17", "2400000", "1600000"))
        count = self.rows(self.PROFILE, "line", "--metric", "count")[1]
        self.assertEqual((count["source"], count["sum"], count["max"]), ("solver.cpp:10", "1000", "650"))

    def test_its_ranks_have_a_column_for_a_metric_only_if_asked(self) -> None:
        total = sum(int(row["sum"]) for row in self.rows(self.PROFILE, "module", "--metric", "count"))
        self.assertEqual(sum(int(row["count"]) for row in self.rows(self.PROFILE, "rank", "--metric", "count")), total)
        self.assertNotIn("count", self.rows(self.PROFILE, "rank")[0])


class Refusals(ProfileCase):
    def check(self, status: int, cause: str, *words: str) -> None:
        report = self.mpicensus(*words)
        self.assertEqual((report.returncode, report.stdout), (status, ""))
        self.assertIn(cause, report.stderr)

    def test_bad_files(self) -> None:
        (self.folder / "cut.census").write_bytes(STORED.read_bytes()[:-20])
        self.write("Main.hs", "main = return ()")
        self.check(1, "cut.census: the profile is damaged: it is cut short", "report", "cut.census")
        self.check(1, "Main.hs: this is not a .census profile", "report", "Main.hs")
        self.check(1, "absent: cannot read: No such file", "report", "absent")
        self.check(1, "there is no rank 4: the job had 4 ranks", "report", str(STORED), "--rank", "4")

    def test_bad_usage(self) -> None:
        shutil.copy(STORED, self.folder / "p.census")
        self.check(2, "would overwrite the profile", "report", "p.census", "-o", "./p.census")
        self.check(2, "the keys are", "report", "p.census", "--by", "colour")
        self.check(2, "'walk' is not a command", "walk")
