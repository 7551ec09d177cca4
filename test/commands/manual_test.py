"""The manual is true: its commands run, its options exist, and its links lead somewhere."""
import os
import re
import textwrap

from harness import BUILD, MPIEXEC, SOURCE, run
from profile_case import ProfileCase

PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text())


def lasting_words(text):
    """Those that are the same in every run: no figure but a source line, and no host."""
    return set(re.findall(r"\w+\.hs:\d+|[A-Za-z][\w.']{3,}", text)) - {"node1", "least"}


def anchors(page):
    titles = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


class Manual(ProfileCase):
    def test_every_transcript_runs_and_prints_what_it_shows(self):
        (self.folder / "examples").symlink_to(SOURCE / "examples")
        (self.folder / "bin").mkdir()
        (self.folder / "bin" / "mpicensus").symlink_to(BUILD / "mpicensus")
        self.set_environment(PATH=f"{self.folder / 'bin'}:{os.environ['PATH']}")
        steps = [step.split("\n", 1) for page in PAGES for block in blocks(page, "console")
                 for step in re.split(r"(?m)^\$ ", block)[1:]]
        self.assertGreater(len(steps), 10)
        for command, shown in steps:
            done = run("sh", "-c", re.sub("^mpiexec", MPIEXEC, command), folder=self.folder)
            self.assertEqual(done.returncode, 0, (command, done.stderr))
            printed = done.stdout + done.stderr
            self.assertEqual(lasting_words(shown) - lasting_words(printed), set(), (command, printed))

    def test_every_haskell_program_runs(self):
        programs = [block for page in PAGES for block in blocks(page, "haskell") if "\nmain = " in block]
        self.assertTrue(programs)
        for program in programs:
            self.write("Main.hs", textwrap.dedent(program))
            job = self.mpicensus("run", "Main.hs", ranks=2)
            self.assertEqual(job.returncode, 0, job.stderr)

    def test_every_option_that_is_shown_exists_and_every_option_is_shown(self):
        manual = "\n".join(page.read_text() for page in PAGES)
        for command in re.findall(r"(?m)^  (\w+)  ", self.mpicensus("--help").stdout.split("Commands:\n")[1]):
            offered = set(re.findall(r"(?m)^  (--[a-z-]+)", self.mpicensus(command, "--help").stdout))
            shown = " ".join(re.findall(rf"mpicensus {command} ([^`|\n]*)", manual))
            self.assertLessEqual(set(re.findall(r"--[a-z][a-z-]+", shown)), offered | {"--help"}, command)
            self.assertLessEqual(offered, set(re.findall(r"--[a-z][a-z-]+", manual)), command)

    def test_every_link_leads_somewhere(self):
        readmes = [page for top in ("src", "test", "maint", "examples") for page in (SOURCE / top).rglob("README.md")]
        for page in [*PAGES, *readmes]:
            for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page}: {path}")
                if anchor:
                    self.assertIn(anchor, anchors(target), page)
