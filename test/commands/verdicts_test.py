"""Everyday programs get the right verdict: the line and the cure of a leak, and nothing for working data.

A program in programs/verdicts that leaks has a comment `-- finding: PATTERN`, in which HERE stands for the line that
ends in `-- here`. One without it is healthy.
"""
import re

from profile_case import HERE, ProfileCase

PROGRAMS = {path.stem: path.read_text() for path in sorted((HERE / "programs" / "verdicts").glob("*.hs"))}


def pattern_of(source: str) -> str | None:
    found = re.search(r"(?m)^-- finding: (.*)", source)
    if not found:
        return None
    line = source[:source.index("-- here")].count("\n") + 1
    return found[1].replace("HERE", rf"\(Main\.hs:{line}\)")


class Verdicts(ProfileCase):
    def setUp(self) -> None:
        super().setUp()
        self.write("input.txt", "".join(f"{number}\n" for number in range(60_000)))

    def findings(self, source: str, *words: str) -> list[str]:
        """Each on one line, without its quoted source."""
        self.write("Main.hs", source)
        summary = self.mpicensus("run", "Main.hs", *words).stderr
        self.assertRegex(summary, r"Peak heap +[\d.]+ MB")
        found = re.findall(r"(?m)^  \d\. (.*(?:\n     .*)*)", summary)
        return [" ".join(re.sub(r"(?m)^ +\d+ \| .*", "", finding).split()) for finding in found]

    def test_a_leak_has_one_finding_with_its_line_and_its_cure(self):
        for name, source in PROGRAMS.items():
            if pattern := pattern_of(source):
                with self.subTest(name):
                    found = self.findings(source)
                    self.assertEqual(len(found), 1, found)
                    self.assertRegex(found[0], pattern)

    def test_working_data_has_none(self):
        for name, source in PROGRAMS.items():
            if not pattern_of(source):
                with self.subTest(name):
                    self.assertEqual(self.findings(source), [])

    def test_a_verdict_repeats_to_the_letter(self):
        for name in ("input-twice", "lazy-map"):
            with self.subTest(name):
                self.assertEqual(self.findings(PROGRAMS[name]), self.findings(PROGRAMS[name]))

    def test_copied_slices_are_no_leak(self):
        self.write("Main.hs", PROGRAMS["byte-slices"].replace("keyOf = ", "keyOf = B.copy . "))
        self.assertRegex(self.mpicensus("run", "Main.hs").stderr, r"ran on .*\n\n  Peak heap +[\d.]+ kB")

    def test_threads_that_end_at_once_make_no_peak(self):
        self.write("Main.hs", (HERE / "programs" / "BriefThreads.hs").read_text())
        self.assertRegex(self.mpicensus("run", "Main.hs").stderr, r"ran on .*\n\n  Peak heap +[\d.]+ kB")

    def test_the_summary_names_the_root_of_a_stack_and_of_a_later_line(self):
        for name in ("deep-recursion", "input-twice"):
            with self.subTest(name):
                self.write("Main.hs", PROGRAMS[name])
                self.assertIn("Retained by  main thread\n", self.mpicensus("run", "Main.hs").stderr)

    def test_growth_is_a_finding_once_it_exhausts_the_heap(self):
        found = self.findings(PROGRAMS["reverse"].replace("400000", "40000000"), "+RTS", "-M60m")
        self.assertRegex("\n".join(found), r"What main .* grows steadily.* stopped before it was done")
