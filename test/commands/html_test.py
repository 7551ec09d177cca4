"""What the HTML report shows, in headless Chromium and Firefox."""
import json
import re

import study_test
from page_case import LEAK, STORED, PageCase, job
from profile_case import HERE


class CostsCase(PageCase):
    def write_costs(self, name, labels, program="sim"):
        """A report of -pj with a stack for each label, the later the costlier."""
        centres = [{"id": id, "label": label, "module": label, "src_loc": f"{label}:1:1"}
                   for id, label in enumerate(["MAIN", *labels])]
        children = [{"id": id, "alloc": 8 * id * id} for id in range(1, len(centres))]
        self.write(name, json.dumps({"program": program, "cost_centres": centres,
                                     "profile": {"id": 0, "children": children}}))
        return name


class Page(CostsCase, study_test.StudyCase):
    def test_a_leak_leads_from_its_finding_to_its_root_and_its_line(self):
        self.write("Leak.hs", LEAK)
        self.mpicensus("run", "--source", "all", "Leak.hs")
        self.open("Leak.census")
        self.assertEqual(self.texts("section:not([hidden]) h2"),
                         ["Findings", "Timeline", "Stacks", "Table", "Retainers", "Source"])
        self.assertIn("bump", self.texts(".finding h3")[0])
        self.click(".finding .link", "Why it is alive")
        self.assertRegex(" ".join(self.texts(".holder.chosen strong")), "main thread.*IORef.*thunk")
        self.click(".finding .place button")
        self.assertEqual(self.texts("#source .chosen .code"), ["bump counter n = modifyIORef counter (+ n)"])
        self.assertEqual(self.texts("#source .code"), LEAK.splitlines())

    def test_lines_that_were_not_kept_are_a_gap(self):
        self.open(job("losing"))
        self.assertNotIn("1", self.texts("#source .line-number"))
        self.assertIn("12", self.texts("#source .line-number"))
        self.assertEqual(self.texts("#source tbody tr")[0], "⋯")

    def test_a_figure_holds_until_it_changes(self):
        self.open(job("steps"))
        heights = self.script("""
            const plot = document.querySelector(".moments").getBBox();
            const bands = [...document.querySelectorAll(".band")];
            return [0.02, 0.31, 0.35, 0.64, 0.69, 0.98].map(along => [...Array(300).keys()].filter(y =>
                bands.some(band => band.isPointInFill(new DOMPoint(plot.x + along * plot.width, y + 0.5)))).length)""")
        self.assertEqual([round(50 * height / max(heights)) for height in heights], [40, 40, 0, 0, 50, 50])

    def test_shares_are_those_of_the_text_and_say_what_they_are_of(self):
        for metric, key in (("live", "lost"), ("live", "unfreed"), ("live", "retainer"), ("resident", "function")):
            text = self.mpicensus("report", job("losing"), "--metric", metric, "--by", key).stdout
            self.open(job("losing"), address=f"#metric={metric}&key={key}")
            self.assertEqual(self.texts("#table td:nth-child(2)"), re.findall(r"^ *([\d.]+%)", text, re.M)[:15])
            self.assertIn(re.findall("shares are of .*", text)[0], self.texts("#table .shares")[0])

    def test_a_tie_is_rounded_as_in_the_text(self):
        centres = [{"id": id, "label": label, "module": "M", "src_loc": "M.hs:1:1"}
                   for id, label in enumerate(["MAIN", "large", "small"])]
        children = [{"id": 1, "alloc": 18_750}, {"id": 2, "alloc": 1_250}]
        self.write("tie.prof", json.dumps({"program": "sim", "cost_centres": centres,
                                           "profile": {"id": 0, "children": children}}))
        self.mpicensus("merge", "-o", "tie.census", "tie.prof")
        text = self.mpicensus("report", "tie.census", "--metric", "alloc", "--by", "cost-centre").stdout
        self.open("tie.census", address="#metric=alloc&key=cost-centre")
        for shown in (text, " ".join(self.texts("#table td"))):
            self.assertRegex(shown, r"(?s)93\.8%.*18\.8 kB.*6\.2%.*1\.2 kB")

    def test_the_timeline_of_retainers_has_what_was_measured(self):
        self.open(job("leak"), address="#bands=retainer&key=retainer")
        self.assertNotIn("UNMEASURED", "".join(self.texts(".legend button")))
        self.assertIn("Only some censuses look for retainers", self.texts("#timeline .note")[0])
        self.assertEqual(len(self.all("#timeline .whole")), 1)
        self.assertIn(self.first_row()[2], "".join(self.texts(".legend button")))

    def test_a_native_page_has_no_words_or_colours_of_haskell(self):
        self.open(job("losing"))
        self.assertNotRegex(self.texts("main")[0], "[Cc]ost.centre|binding|MAIN|thunk")
        self.assertIn("frame", self.texts("#table .switcher button"))
        self.assertIn("static", self.texts("#source .keyword"))
        self.assertNotIn("in", self.texts("#source .keyword"))

    def test_a_study_plots_each_row_and_says_its_trend(self):
        for size in (2, 4):
            self.job(str(size), *[{"grid": 800_000 // size, "gather": 1000 * size}] * size)
        self.open("2", "4", "--by", "cost-centre")
        self.assertEqual(self.texts("tbody tr:nth-child(3) td"), ["gather", "2.0 kB", "4.0 kB", "grows as ranks^1.0"])
        self.assertEqual(len(self.all(".trend circle")), 6)
        self.assertIn("the highest of 40 ranks needs 60.0 kB", self.texts("h3")[0])
        self.open("2", "4", command="diff")
        self.assertEqual(self.texts("tbody tr:first-child td"),
                         ["grid", "", "400.0 kB", "200.0 kB", "-200.0 kB", "-50.0%"])
        old, new = [bar.rect["width"] for bar in self.all("tbody tr:first-child .pair i")]
        self.assertAlmostEqual(new / old, 0.5, places=1)

    def test_the_table_sorts_and_searches(self):
        self.open(STORED)
        self.assertEqual(self.first_row(),
                         ["loadsim.hs:12", "90.7%", "39.0 MB", "3.0 MB", "9.8 MB", "30.0 MB", "3.1×", "2"])
        self.click("#table th button", "Share")
        self.assertEqual(self.first_row()[0], "==Key.hs:3")
        self.click("#table .switcher button", "stack")
        self.all("#table input")[0].send_keys("main LOAD")
        self.assertEqual(self.texts("#table tbody .name"), ["load ← main ← Main.CAF"])

    def test_the_flame_graph_zooms_and_is_coloured_by_imbalance(self):
        self.open(STORED)
        root, *_, load, equals = self.all(".flame button")
        self.assertAlmostEqual(load.rect["width"] / root.rect["width"], 39 / 43, places=2)
        colour = "return getComputedStyle(arguments[0]).backgroundColor"
        self.assertEqual(self.script(colour, equals), "rgb(190, 216, 238)")
        self.assertRegex(self.script(colour, load), r"rgb\(24\d, 1[34]\d, 10\d")
        self.click(".flame button", "==")
        self.assertEqual(self.texts(".flame span"), ["MAIN", "Main.CAF", "main", "=="])
        self.click("#stacks .link", "Zoom out")
        self.click("#stacks .switcher button", "Time")
        self.assertIn("GC200 ms", self.texts(".flame button"))

    def test_each_metric_of_the_profile_has_a_flame_graph_and_tables(self):
        self.mpicensus("merge", "-o", "job.census", *[HERE / "profiles" / "06727fd" / "native.census"] * 2)
        self.open("job.census")
        self.assertEqual(self.texts("#stacks .switcher button"), ["Live bytes", "Allocated bytes", "Allocations"])
        self.click("#stacks .switcher button", "Allocations")
        self.click("#table .switcher button", "line")
        self.assertRegex(" ".join(self.texts("#table td")), r"make_cells\s*solver.cpp:10.* 2,000 ")

    def test_a_native_job_leads_with_resident_memory(self):
        self.open(job("none"))
        self.assertIn("Lost blocks were not looked for", self.texts("#findings .note")[0])
        self.assertTrue(self.is_in_sight(".largest"))
        self.assertRegex(self.texts(".largest h3")[0], "^coefficients")
        self.assertEqual(self.texts(".tile span")[0], "Peak resident")
        self.assertEqual(self.texts("#stacks [aria-pressed=true]"), ["Resident bytes"])
        self.assertRegex(" ".join(self.texts(".legend button")), r"static80\.\d MB")
        self.assertIn("solve", self.texts("#timeline svg text"))
        self.assertEqual(len(self.all("#timeline .phase")), 1)
        self.assertRegex(self.first_row()[0], "^coefficients")
        self.assertIn("Live", self.texts("#table th"))
        self.click("#table .switcher button", "region")
        self.assertEqual(self.first_row()[0], "static")
        self.click("#table .switcher button", "phase")
        self.assertIn("solve", self.texts("#table tbody .name"))
        self.click(".legend button", "static")
        self.assertIn("coefficients", self.texts(".flame .chosen span"))

    def test_a_straggler_leads_to_its_time_and_the_others_waits(self):
        self.open(job("late"))
        self.click(".finding .link", "Stacks of rank 1")
        self.assertEqual(self.texts("#stacks [aria-pressed=true]"), ["Time"])
        self.assertRegex(" ".join(self.texts(".flame span")), r"\bsmooth\b")
        early, late = [bar.rect["width"] for bar in self.all(".time-row rect:first-child")]
        self.assertGreater(late, 3 * early)
        self.click_at(".time-row", 0.5, 0.5)
        self.assertIn("MPI_Barrier", self.texts(".flame span"))
        self.assertEqual(len(self.all(".matrix-cell")), 1)
        self.script("arguments[0].dispatchEvent(new MouseEvent('mousemove'))", self.all(".matrix-cell")[0])
        self.assertEqual(self.texts("#tooltip strong, #tooltip dd"), ["From rank 0 to rank 1", "25.0 kB", "5"])
        self.click_at(".matrix-cell", 0.5, 0.5)
        self.assertEqual(self.texts("#stacks [aria-pressed=true]"), ["Sent bytes"])

    def test_a_band_leads_to_its_stacks(self):
        self.open(STORED)
        self.click("#timeline .switcher button", "retainer")
        self.assertEqual(self.texts(".legend button"), ["newCache39.0 MB", "SYSTEM4.0 MB"])
        self.click(".legend button")
        self.assertEqual(self.texts(".flame .chosen span"), ["load"])
        self.assertEqual(self.texts("#table tbody .name"), ["load ← main ← Main.CAF"])

    def test_a_rank_leads_to_its_stacks(self):
        self.open(STORED)
        self.assertEqual(self.texts(".heat-map .host"), ["node0", "node1"])
        self.click_at(".heat-row:nth-last-child(2)", 0.5, 0.5)
        self.assertIn("load30.0 MB", self.texts(".flame button"))
        self.choose_rank(-1)
        self.assertIn("load39.0 MB", self.texts(".flame button"))

    def test_names_stay_text(self):
        names = ["</script><img src=x>", "<!--<script>", "&amp; \u2028 \"'`${1}"]
        program = "</title></noscript><b>"
        self.mpicensus("merge", "-o", "names.census", self.write_costs("a.prof", names, program))
        self.open("names.census")
        self.assertEqual(self.texts("#table tbody .name"), names[::-1])
        self.assertEqual((self.texts("h1"), self.browser.title), ([program], program + " - mpicensus"))
        self.assertEqual(self.all("img, main b"), [])
        self.mpicensus("merge", "-o", "names.census", self.write_costs("a.prof", ["a\x1b[2J\u202eb"]))
        self.open("names.census")
        self.assertEqual(self.texts("#table tbody .name"), ["a\\x1b[2J\\u202eb"])


class PageInFirefox(Page):
    browser_name = "firefox"


class LargeJob(CostsCase):
    def test_a_large_job_makes_a_page_of_bounded_size(self):
        files = [self.write_costs(f"{rank}.prof", [f"f{rank}x{stack}" for stack in range(25)]) for rank in range(4096)]
        self.mpicensus("merge", "-o", "large.census", *files)
        self.open("large.census")
        self.assertIn("15 of 102,400 rows", self.texts("#table .rows .note")[0])
        self.assertLess(len(self.all("main *")), 2000)
        self.all("#table input")[0].send_keys("f4000x24")
        self.click("#table td:last-child button", "4000")
        self.assertEqual(self.texts("#stacks .chip"), ["25 stacks where rank 4000 is the worst×"])
