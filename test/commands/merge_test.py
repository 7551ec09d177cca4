"""`mpicensus merge`, on files that GHC wrote. The figures asserted here can be read off those files."""
import json
import shutil

from profile_case import HERE, ProfileCase

GHC = HERE / "profiles" / "ghc"
STORED = HERE / "profiles" / "version-1.census"
DESCRIBE = "Main.CAF;main;main.entries;collectEntries;collectEntries.\\;describeEntry"


class MergeCase(ProfileCase):
    def merge(self, *inputs, status=0):
        merged = self.mpicensus("merge", "-o", "job.census", *inputs)
        self.assertEqual(merged.returncode, status, merged.stderr)
        return merged.stderr

    def sums(self, key, *words):
        return {row["name"]: int(row["sum"]) for row in self.rows("job.census", key, *words)}

    def report(self):
        return json.loads(self.mpicensus("report", "job.census", "--format", "json").stdout)

    def variant(self, name, change, source="stack.prof"):
        (self.folder / name).write_bytes(change((GHC / source).read_bytes()))
        return name


class Costs(MergeCase):
    def test_counts_are_exact_and_paths_keep_their_blanks(self):
        self.assertNotIn("warning", self.merge(GHC / "stack.prof", GHC / "stack.prof"))
        row = self.rows("job.census", "cost-centre", "--metric", "alloc")[0]
        self.assertEqual((row["name"], row["sum"], row["max"], row["source"]),
                         ("work", "264000080", "132000040", "my src/Journal.hs:14:1-38"))
        self.assertEqual(self.sums("stack", "--metric", "alloc")[DESCRIBE], 2 * 3195720)
        self.assertEqual(self.sums("function", "--metric", "time")["main"], 2 * 61_000_000)

    def test_shares_keep_the_total_and_skip_the_retainer_text(self):
        self.assertNotIn("warning", self.merge(GHC / "retainer.prof"))
        self.assertEqual(self.report()["total_alloc"], 139_607_600)
        self.assertAlmostEqual(self.sums("stack", "--metric", "alloc")[DESCRIBE], 3195720, delta=139_607_600 / 1000)

    def test_json_may_have_a_bare_quote_and_retainer_text_around_it(self):
        around = self.variant("a.prof", lambda text: b"Retainer Profiling: 0, at 0.02 seconds\n" + text +
                              b"\nRetainer sets created during profiling:\nSET 2 = {<SYSTEM.SYSTEM>}\n", "json.prof")
        self.assertNotIn("warning", self.merge(around))
        self.assertEqual(self.sums("stack", "--metric", "alloc")[DESCRIBE], 3195720)
        self.assertEqual(self.report()["arguments"], ["journal", "say 'hi'"])

    def test_the_three_forms_agree_on_their_stacks(self):
        self.merge(GHC / "stack.prof", GHC / "retainer.prof", GHC / "json.prof")
        self.assertRegex(self.mpicensus("report", "job.census", "--format", "prof").stdout, r"\n +</> .* 15000 ")

    def test_the_text_report_compares_the_ranks_by_cost(self):
        self.merge(GHC / "stack.prof")
        self.assertRegex(self.mpicensus("report", "job.census").stdout, r"(?s)Time by cost-centre.*91\.8%.* work ")


class Heap(MergeCase):
    def test_stacks_come_from_the_labels(self):
        self.merge(GHC / "stack.hp")
        self.assertEqual(self.sums("stack")["col...;describeEntry;</>"], 960000)
        self.assertEqual(self.sums("stack")["Main.CAF;main;work"], 72)
        self.assertEqual((self.report()["arguments"], self.report()["rts_arguments"]),
                         (["journal"], ["-P", "-hc", "-i0.02"]))

    def test_a_paired_report_gives_whole_stacks(self):
        self.assertIn("has 2 ranks; --pair", self.merge(GHC / "stack.prof", GHC / "stack.hp"))
        self.assertIn("has 1 rank", self.merge("--pair", GHC / "stack.hp", GHC / "stack.prof"))
        self.assertEqual(self.sums("stack")[DESCRIBE + ";</>"], 960000)

    def test_each_breakdown_has_the_bands_of_the_largest_sample(self):
        for key in ("module", "biography", "retainer"):
            shutil.copy(GHC / f"{key}.hp", self.folder)
            largest = max(self.samples(f"{key}.hp"), key=lambda sample: sample.total())
            self.merge(f"{key}.hp")
            sums = self.sums(key)
            self.assertEqual(sum(sums.values()), largest.total())
            self.assertGreaterEqual(max(sums.values()), max(largest.values()))  # Sets of equal labels are one.
            refusal = self.mpicensus("report", "job.census", "--by", "type").stderr
            self.assertIn(f"no figures by type (+RTS -hy); it has them by {key}", refusal)

    def test_our_own_heap_profile_comes_back(self):
        self.mpicensus("report", STORED, "--format", "hp", "--by", "type", "-o", "types.hp")
        self.merge("types.hp")
        self.assertEqual(self.sums("type"), {"[]": 39_000_000, "Bool": 4_000_000})


class Ranks(MergeCase):
    def test_a_shells_order_is_mended(self):
        for rank in range(12):
            self.variant(f"rank{rank}.hp", lambda text: text.replace(b"960000", b"%d" % (10**7 + rank)), "stack.hp")
        self.merge(*sorted(path.name for path in self.folder.glob("*.hp")))
        peaks = [int(row["max"]) for row in self.rows("job.census", "rank")]
        self.assertEqual(peaks, list(range(peaks[0], peaks[0] + 12)))
        self.merge("rank2.hp", "rank11.hp", "rank0.hp")
        self.assertEqual(self.rows("job.census", "stack")[0]["max_rank"], "1")

    def test_profiles_bring_all_their_ranks(self):
        self.assertIn("has 8 ranks", self.merge(STORED, STORED))
        self.assertEqual(self.sums("retainer")["newCache"], 78_000_000)
        self.assertEqual(self.sums("cost-centre", "--rank", "6")["load"], 30_000_000)

    def test_ticks_of_other_lengths_are_converted(self):
        self.merge(GHC / "stack.prof", self.variant("slow.prof", lambda text: text.replace(b"@ 1000", b"@ 10000")))
        self.assertEqual(self.sums("cost-centre", "--metric", "time")["work"], 56_000_000 + 560_000_000)


class Damage(MergeCase):
    def test_the_ways_of_saving_a_file_change_nothing(self):
        changes = (lambda text: text.replace(b"\n", b"\r\n"), lambda text: b"\xef\xbb\xbf" + text, bytes.rstrip,
                   lambda text: b"\n" + text.replace(b"\n", b" \n") + b"\n")
        for source in ("stack.prof", "retainer.prof", "json.prof", "stack.hp"):
            self.merge(GHC / source)
            clean = (self.folder / "job.census").read_bytes()
            for change in changes:
                self.assertNotIn("warning", self.merge(self.variant("saved", change, source)))
                self.assertEqual((self.folder / "job.census").read_bytes(), clean)

    def test_a_cut_report_gives_its_whole_rows_and_no_part_of_a_number(self):
        for source, end in (("stack.prof", b"56 1320"), ("json.prof", b'"alloc": 1320')):
            cut = self.variant("cut.prof", lambda text: text[:text.rindex(end) + len(end)], source)
            self.assertRegex(self.merge(cut), r"warning: cut.prof:\d+:\d+: the report is cut short")
            self.assertNotIn("work", self.sums("cost-centre", "--metric", "alloc"))
        self.merge(self.variant("cut.prof", lambda text: text[:text.index(b"\n   work ") + 1]))
        self.assertEqual(self.sums("cost-centre", "--metric", "alloc")["</>"], 2760000)

    def test_a_report_cut_between_lines_is_noticed_by_its_shares(self):
        cut = self.variant("cut.prof", lambda text: text[:text.index(b"\n   work ") + 1], "retainer.prof")
        self.assertIn("cut short", self.merge(cut))
        self.assertLess(self.report()["total_alloc"], 8_000_000)

    def test_a_cut_heap_profile_gives_its_whole_samples(self):
        cut = self.variant("cut.hp", lambda text: text[:text.rindex(b"END_SAMPLE")] + b"(1)late\t99999999", "stack.hp")
        self.assertIn("cut short", self.merge(cut))
        self.assertEqual(max(self.sums("stack").values()), 960000)

    def test_an_empty_file_is_a_rank_with_nothing(self):
        self.write("killed.prof", "")
        self.assertRegex(self.merge(GHC / "stack.prof", "killed.prof"), "(?s)the file is empty.*has 2 ranks")
        self.assertIn("nothing to merge", self.merge("killed.prof", status=1))

    def test_anything_else_is_refused_at_its_place(self):
        cases = (("stack.prof", b"3195720\n       </>", b"31x5720\n       </>", "25:132: expected a count"),
                 ("stack.prof", b"139,607,600", b"many", "6:1: expected 'total alloc"),
                 ("stack.hp", b"\t960000", b"\t-96", "18:31: expected a band"),
                 ("stack.hp", b"BEGIN_SAMPLE 0.040", b"BEGIN_SAMPLE 0.006", "22:14: time goes backwards"),
                 ("json.prof", b'"total_ticks":', b'"total_ticks"', "8:17: this is not valid JSON"),
                 ("Journal.hs", b"", b"", "1:1: this is neither"))
        for source, old, new, message in cases:
            bad = self.variant("bad", lambda text: text.replace(old, new), source)
            self.assertRegex(self.merge(GHC / "stack.prof", bad, status=1), "^bad:" + message)
        (self.folder / "bad.census").write_bytes(STORED.read_bytes()[:-30])
        self.assertIn("the profile is damaged", self.merge(STORED, "bad.census", status=1))
        self.assertFalse((self.folder / "job.census").exists())

    def test_a_forgotten_name_overwrites_no_input(self):
        self.write("rank0.prof", "precious")
        self.assertEqual(self.mpicensus("merge", "-o", "rank0.prof", GHC / "stack.prof").returncode, 2)
        self.assertEqual(self.text_of("rank0.prof"), "precious")
