"""`mpicensus merge` on eventlogs, and the findings from GHC's heap samples."""
import shutil
import struct

from eventlog_writer import MILLISECOND, Log
from harness import BUILD, run
from merge_test import GHC, MergeCase
from profile_case import HERE

LOGS = HERE / "profiles" / "eventlogs"
MB = 10**6
RISE = range(4 * MB, 41 * MB, 4 * MB)


class LogCase(MergeCase):
    def merge_logs(self, *logs, status=0):
        names = [f"rank{number}.eventlog" for number in range(len(logs))]
        for name, log in zip(names, logs):
            (self.folder / name).write_bytes(log.whole() if isinstance(log, Log) else log)
        return self.merge(*names, status=status)

    def text(self):
        return self.mpicensus("report", "job.census").stdout

    def heap(self, flag, *samples):
        log = Log(flag)
        for sample in samples:
            log.sample(sample)
        return log


class WrittenByGhc(LogCase):
    """The figures are those that `ghc-events show` prints."""

    def test_info_tables_become_lines_types_and_a_finding(self):
        self.assertNotIn("warning", self.merge(LOGS / "info-tables.eventlog"))
        lines = {row["source"]: int(row["sum"]) for row in self.rows("job.census", "line")}
        self.assertEqual((lines["Meters.hs:27"], lines["Meters.hs:14"]), (37_983_296, 18_992_672))
        self.assertEqual(sum(self.sums("type").values()), 56_981_992)
        self.assertEqual(self.sums("closure-type")["THUNK_2_0"], 37_983_296)
        self.assertEqual(self.sums("closure")["I# in reading (Meters.hs:14)"], 18_992_672)
        self.assertRegex(self.text(), r"\n  1\. record \(Meters.hs:27\) leaves thunks unevaluated: 38.0 MB, 67% ")
        self.assertNotRegex(self.text(), r"\n  2\. |UNMEASURED|0x")

    def test_a_heap_profile_takes_its_names_from_the_log_beside_it(self):
        self.assertNotIn("warning", self.merge(LOGS / "info-tables.hp"))
        self.assertEqual(self.sums("function")["record"], 37_983_296)
        shutil.copy(LOGS / "info-tables.hp", self.folder / "rank0.hp")
        self.assertIn("their names are in rank0.eventlog", self.merge("rank0.hp"))
        self.assertEqual(self.sums("closure")["0x40abd0"], 37_983_296)

    def test_names_are_not_taken_from_another_run(self):
        shutil.copy(LOGS / "info-tables.hp", self.folder / "rank0.hp")
        other = self.heap("-hi", {"0x40abd0": 8})
        other.info_table(0x40abd0, "sat_info", 18, "Int", "stale", "Old.hs:1:1")
        self.merge_logs(other)
        self.assertIn("rank0.eventlog is of another run", self.merge("rank0.hp"))
        self.assertNotIn("stale", self.text())

    def test_a_log_may_come_through_a_pipe(self):
        piped = run("sh", "-c", 'cat "$1" | "$0" merge -o job.census /dev/stdin', BUILD / "mpicensus",
                    LOGS / "info-tables.eventlog", folder=self.folder)
        self.assertEqual(piped.returncode, 0, piped.stderr)
        self.assertEqual(self.sums("function")["record"], 37_983_296)


class Events(LogCase):
    def test_each_breakdown_goes_to_its_key(self):
        for flag, key, label, name in (
                ("-hm", "module", "Main", "Main"), ("-hd", "closure", "<Main.sat_s1>", "<Main.sat_s1>"),
                ("-hy", "type", "Map", "Map"), ("-hr", "retainer", "(7)main", "main"), ("-he", "closure", "3", "era 3"),
                ("-hT", "closure-type", "containers-0.6.4.1:Data.Map.Internal.Bin", "Data.Map.Internal.Bin"),
                ("-hT", "closure-type", "ghc-prim:GHC.Types.:", "GHC.Types.:"),
                ("-hT", "closure-type", "Main.:+:", "Main.:+:")):
            self.merge_logs(self.heap(flag, {label: 500}, {label: 900}, {label: 700}))
            self.assertEqual(self.sums(key), {name: 900})
            self.assertNotIn("UNMEASURED", self.text())

    def test_a_biography_has_the_times_of_its_censuses(self):
        log = Log("-hb")
        log.milliseconds = 9000
        log.add(166, struct.pack(">QQ", 1, 250 * MILLISECOND))
        log.add(164, struct.pack(">BQ", 0, 640) + b"DRAG\0")
        log.add(165, bytes(8))
        self.merge_logs(log)
        self.assertEqual(self.sums("biography"), {"DRAG": 640})
        self.assertIn("640 B, after 250 ms", self.text())

    def test_cost_centres_name_the_heap_and_the_ticks(self):
        log = self.heap("-hc", {(2, 1): 800, (): 16})
        log.add(168, struct.pack(">Q", 10 * MILLISECOND))
        for centres in (2, 1), (2, 1), (1,):
            log.tick(*centres)
        log.cost_centre(1, "main", "Main.hs:3:1-9")
        log.cost_centre(2, "step", "Main.hs:7:1-9")
        self.merge_logs(log)
        self.assertEqual(self.sums("stack"), {"main;step": 800, "MAIN": 16})
        self.assertEqual(self.sums("stack", "--metric", "time"), {"main;step": 20_000_000, "main": 10_000_000})

    def test_an_info_table_ends_with_its_strings_whatever_length_is_declared(self):
        for excess in 0, 1:
            log = Log("-hi")
            log.info_table(0x10, "sat_info", 15, "Map\n  Int " + "x" * 70_000, "huge", "Main.hs:9:1-4", excess)
            log.info_table(0x20, "Bin_Main_2_con_info", 0, "Map", "", ":", excess)
            log.sample({"0x10": 300, "0x20": 200, "0x30": 100})
            self.merge_logs(log)
            self.assertEqual(self.sums("cost-centre"), {"huge": 300, "Main.Bin": 200, "(no source information)": 100})

    def test_collections_count_once_and_capabilities_come_in_any_order(self):
        log = Log()
        log.capability(1)
        log.milliseconds = 500
        log.collection(30, generation=1)
        log.figure(51, 5 * MB)
        log.figure(49, 7 * MB)
        log.add(58, b"late")
        log.capability(0)
        log.milliseconds = 100
        log.add(58, b"early")
        log.collection(10, generation=0)
        log.figure(51, 2 * MB)
        log.figure(49, 1 * MB)
        log.figure(50, 20 * MB)
        log.collection(400, generation=None)
        log.figure(49, 2 * MB)
        self.merge_logs(log)
        self.assertRegex(self.text(), r"(?s)Peak heap +5.0 MB, after 530 ms\n.*Allocated +9.0 MB\n.*up to 20.0 MB"
                                      r".*2 collections took 40 ms, and the longest 30 ms\n.*\+RTS -hT")
        self.assertEqual([mark["label"] for mark in self.report()["marks"]], ["early", "late"])

    def test_unknown_events_are_skipped(self):
        log = Log("-hy")
        log.add(900, b"\xff\xff\xff")
        log.add(901, b"\xff" * 999)
        log.sample({"Map": 48})
        self.assertNotIn("warning", self.merge_logs(log))
        self.assertEqual(self.sums("type"), {"Map": 48})

    def test_the_peak_keeps_every_band_of_a_long_run(self):
        log = self.heap("-hy", *[{"Map": 8}] * 1200)
        log.sample({f"T{number}": 8 for number in range(1500)})
        log.sample({f"T{number}": 7 for number in range(1500)})
        self.merge_logs(log)
        self.assertEqual(self.sums("type"), {f"T{number}": 8 for number in range(1500)})

    def test_secrets_among_the_arguments_are_masked(self):
        self.merge_logs(Log("-hT", "--password=hunter2"))
        self.assertEqual(self.report()["arguments"], ["solver", "--password=***"])


class Damage(LogCase):
    def test_a_cut_log_gives_its_whole_samples(self):
        log = self.heap("-hy", {"Map": 48}, {"Map": 96, "Int": 16})
        self.assertIn("warning: rank0.eventlog: the eventlog is cut short", self.merge_logs(log.cut[:-20]))
        self.assertEqual(self.sums("type"), {"Map": 48})
        self.assertIn("GHC's files end before the run did", self.text())

    def test_a_killed_runs_heap_profile_has_more_than_its_log(self):
        log = Log("-hi")
        log.info_table(0x40abd0, "sat_info", 18, "Int", "record", "Meters.hs:27:9-30")
        log.sample({"0x40abd0": 1_470_048})
        self.merge_logs(log.cut)
        shutil.copy(LOGS / "info-tables.hp", self.folder / "rank0.hp")
        self.assertIn("has 1 rank", self.merge("--pair", "rank0.eventlog", "rank0.hp"))
        self.assertEqual(self.sums("function")["record"], 37_983_296)

    def test_a_killed_run_that_lost_its_names_says_how_to_keep_them(self):
        (self.folder / "rank0.eventlog").write_bytes(Log("-hi").cut)
        shutil.copy(LOGS / "info-tables.hp", self.folder / "rank0.hp")
        self.merge("--pair", "rank0.eventlog", "rank0.hp")
        self.assertIn("--eventlog-flush-interval", self.text())

    def test_damage_is_refused_at_its_byte(self):
        start = Log("-hT").cut
        self.assertIn(f"rank0.eventlog: byte {len(start)}: the header has no events of type 777",
                      self.merge_logs(start + struct.pack(">HQ", 777, 0), status=1))
        self.assertIn("byte 8: the eventlog's header is damaged", self.merge_logs(b"hdrbhetbrubbish", status=1))


class Findings(LogCase):
    def test_a_heap_of_thunks(self):
        self.merge_logs(self.heap("-hT", {"THUNK_2_0": 30 * MB, "THUNK": 10 * MB, "ghc-prim:GHC.Types.I#": 10 * MB}))
        self.assertRegex(self.text(), r"\n  1\. The heap fills with unevaluated thunks: 40.0 MB, 80% ")
        self.assertIn("-finfo-table-map", self.text())
        self.assertNotRegex(self.text(), "UNMEASURED|mpicensus why")

    def test_a_band_that_only_grows(self):
        self.merge_logs(self.heap("-hy", *({"Map": size, "Config": 20 * MB} for size in RISE)))
        self.assertRegex(self.text(), r"\n  1\. The data of type Map grows steadily, to 40.0 MB after 1.00 s\.")

    def test_growth_has_its_line(self):
        log = self.heap("-hc", *({(1,): size} for size in RISE))
        log.cost_centre(1, "remember", "Main.hs:7:1-9")
        self.merge_logs(log)
        self.assertRegex(self.text(), r"\n  1\. What remember \(Main.hs:7\) makes grows steadily")
        self.assertNotIn("\n  2. ", self.text())

    def test_an_imbalanced_rank(self):
        self.merge_logs(*(self.heap("-hT", {"ARR_WORDS": size * MB}) for size in (10, 50, 11)))
        self.assertRegex(self.text(), r"\n  1\. The peak of rank 1 is 50.0 MB, 4.5 times the median\.")

    def test_a_log_that_is_cut_early_is_no_imbalance(self):
        self.merge_logs(self.heap("-hT", *[{"ARR_WORDS": size * MB} for size in (10, 50, 50)]),
                        self.heap("-hT", {"ARR_WORDS": 10 * MB}).cut)
        self.assertNotIn("\n  1. ", self.text())

    def test_a_program_that_builds_its_data_and_then_uses_it_has_none(self):
        log = self.heap("-hT", *({"ARR_WORDS": size, "THUNK": size // 10} for size in [*RISE, *[40 * MB] * 10]))
        self.merge_logs(log, log)
        self.assertNotIn("\n  1. ", self.text())

    def test_data_of_many_kinds_that_grow_together_is_no_leak(self):
        self.merge_logs(self.heap("-hy", *({name: size for name in ("Expr", "Type", "Name", "[]")} for size in RISE)))
        self.assertNotIn("\n  1. ", self.text())


class OlderReports(MergeCase):
    def test_ticks_may_be_in_milliseconds(self):
        self.merge(self.variant("old.prof", lambda text: text.replace(b"@ 1000 us, 1 processor", b"@ 20 ms")))
        self.assertEqual(self.sums("cost-centre", "--metric", "time")["work"], 56 * 20_000_000)

    def test_a_stacks_number_may_touch_its_module(self):
        heading = (GHC / "stack.prof").read_text().split("COST CENTRE")[0]
        self.write("old.prof", heading + "COST CENTRE MODULE  no. entries %time %alloc %time %alloc\n"
                                         "MAIN  MAIN      1 0  0.0  0.0 100.0 100.0\n"
                                         " work Day12104975 7 60.0 60.0  60.0  60.0\n"
                                         " rest Day1 104976 3 40.0 40.0  40.0  40.0\n")
        self.assertNotIn("warning", self.merge("old.prof"))
        self.assertEqual(self.sums("module", "--metric", "entries"), {"Day12": 7, "Day1": 3})
