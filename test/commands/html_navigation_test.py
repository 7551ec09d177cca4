"""The HTML report keeps its view in its address, has no dead ends, and suits a small window and a keyboard."""
import re
import time

from page_case import STORED, PageCase, job
from profile_case import HERE
from selenium.webdriver.common.keys import Keys


class Navigation(PageCase):
    def view(self):
        return (self.texts("[aria-pressed=true], .chip, .flame button, #table td, #stacks .note"),
                self.script("return [...document.querySelectorAll('nav select, input')].map(each => each.value)"))

    def wait_for_view(self, view):
        """A browser may announce a step through the history after its driver has answered."""
        deadline = time.monotonic() + 60
        while self.view() != view and time.monotonic() < deadline:
            time.sleep(0.05)
        self.assertEqual(self.view(), view)

    def test_back_forward_reload_and_a_link_restore_the_view(self):
        self.open(STORED)
        views = [self.view()]
        for step in (lambda: self.choose_rank(2), lambda: self.click("#stacks .switcher button", "Allocated"),
                     lambda: self.click("#table .switcher button", "function"),
                     lambda: self.click("#table button.name", "load"), lambda: self.click(".flame button", "main"),
                     lambda: self.find("#table input").send_keys("lo&ad ")):
            step()
            self.assertNotIn(self.view(), views)
            views.append(self.view())
        link = self.browser.current_url
        for view in views[-2::-1]:
            self.browser.back()
            self.wait_for_view(view)
        for view in views[1:]:
            self.browser.forward()
            self.wait_for_view(view)
        self.browser.refresh()
        self.wait_for_view(views[-1])
        self.visit(link)
        self.assertEqual(self.view(), views[-1])
        self.assertTrue(self.is_in_sight("#table h2"))

    def test_an_address_that_does_not_fit_gives_the_first_view(self):
        self.open(STORED)
        first = self.view()
        self.open(STORED,
                  address="#x&rank=9&metric=constructor&key=y&zoom=99&moment=-1&select=row.live.type.99&holder=7")
        self.assertEqual(self.view(), first)

    def test_no_click_leads_to_an_unexplained_empty_view(self):
        script = (HERE / "click_everything.js").read_text() + "return clickEverything()"
        for profile, address in ((STORED, ""), (STORED, "#rank=2"), (job("steps"), ""), (job("leak"), ""),
                                 (job("losing"), ""), (job("failure"), ""), (job("deadlock"), "")):
            with self.subTest(profile=profile.name, address=address):
                self.open(profile, address=address)
                outcome = self.script(script)
                self.assertEqual(outcome["deadEnds"], [])
                self.assertGreater(outcome["clicks"], 20)
                # A row or a frame has stacks, and needs no excuse.
                self.assertEqual([click for click in outcome["explained"]
                                  if ".flame" in click or ("tbody" in click and "key=rank" not in click)], [])

    def test_a_click_on_the_timeline_shows_that_moment_whatever_was_searched(self):
        self.open(job("steps"))
        self.find("#table input").send_keys("nothing")
        self.assertIn("has “nothing”", self.texts("#table .absence")[0])
        self.click_at(".moments", 0.2, 0.7)
        self.assertEqual(self.first_row(), ["first ← main", "100.0%", "40.0 MB"])
        self.assertEqual(self.texts(".flame .chosen"), ["first40.0 MB"])
        self.click_at(".moments", 0.5, 0.7)
        self.assertEqual(self.first_row(), ["idle ← main", "100.0%", "16 B"])
        self.assertEqual(self.texts("#stacks .chip"), ["at 1.00 s×"])

    def test_lost_blocks_and_mere_callers_lead_to_their_stacks(self):
        self.open(job("losing"), address="#metric=live&key=lost")
        self.click("#table button.name", "lose")
        # Any function gets line numbers if a CPU sample happens to fall on a second line of it.
        self.assertRegex("|".join(self.texts(".flame .chosen")), r"^lose(:\d+)?4\.0 MB$")
        self.assertIn("Bytes lost at the end", self.texts("#stacks .note")[0])
        self.click("#table .switcher button", "function")
        self.click("#table button.name", "prepare")
        self.assertEqual([re.sub(r"(main|lose):\d+", r"\1", name) for name in self.texts("#table tbody .name")],
                         ["keep:12 ← prepare:18 ← main", "keep:13 ← prepare:18 ← main", "lose ← prepare:17 ← main"])

    def test_a_failure_leads_to_its_line_and_its_rank(self):
        self.open(job("failure"))
        self.assertTrue(self.is_in_sight("#incident .finding"))
        self.assertIn("<b>no input</b> \\x1b[2J", self.texts("#incident > pre")[0])
        self.assertNotIn("mc::", self.texts("#incident > pre")[0])
        self.click("#incident > pre .link", "Main.check")
        self.assertRegex(self.texts("#source .chosen .code")[0], "^check rank = ")
        self.assertIn("rank 1 failed here", self.texts("#source .chosen ~ tr .remark"))
        self.assertRegex("|".join(self.texts(".heat-row")), r"^0[^✕]*\|✕1")
        self.click("#incident > pre .link", "1")
        self.assertRegex(self.browser.current_url, "#stacks&rank=1")

    def test_a_hang_marks_its_cause_and_leads_to_the_waits(self):
        self.open(job("deadlock"))
        self.assertIn("waits in MPI_", self.texts("#incident > pre")[0])
        self.assertIn(self.texts("#ranks .note .blamed")[0][3:], self.texts("#incident > pre")[0])
        self.assertGreater(len(self.all(".heat-row .blamed")), 0)
        self.click("#incident > pre .link", "MPI_")
        self.assertEqual(self.texts("#stacks [aria-pressed=true]"), ["Time in MPI"])
        self.assertRegex(self.texts(".flame .chosen")[0], "^MPI_")

    def test_a_narrow_window_keeps_the_chooser_and_the_end_of_a_path_in_reach(self):
        self.browser.set_window_size(640, 900)
        self.mpicensus("merge", "-o", "two.census", job("leak"), job("leak"))
        self.open("two.census")
        self.click(".finding .link", "Why it is alive")
        self.assertGreater(len(self.all(".holder.chosen")), 3)
        self.assertTrue(self.is_in_sight(".holder.destination"))
        self.assertTrue(self.is_in_sight("nav select"))
        self.assertLessEqual(self.script("return document.documentElement.scrollWidth"), 640)

    def test_buttons_keep_the_keyboards_focus(self):
        self.open(STORED)
        for selector, start in (("#table .switcher button", "module"), ("#table th button", "Max"),
                                ("#timeline .switcher button", "type"), ("#stacks .switcher button", "Time"),
                                (".flame button", "load")):
            before = self.browser.current_url
            self.find(selector, start).send_keys(Keys.ENTER)
            self.assertNotEqual(self.browser.current_url, before)
            self.assertRegex(self.script("const {activeElement} = document;"
                                         "return activeElement.matches(arguments[0]) ? activeElement.textContent : ''",
                                         selector), "^" + start)


class NavigationInFirefox(Navigation):
    browser_name = "firefox"
