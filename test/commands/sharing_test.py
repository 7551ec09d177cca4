"""A profile is safe to pass on: it has little source, no secrets, and nothing that a terminal would act on."""
import json
import subprocess
import time

from exec_case import PROGRAMS, ExecCase, built
from harness import BUILD

HASKELL = """\
-- far from any line that matters
import Control.Concurrent



main :: IO ()
main = do
  _ <- forkIO (error "child \\ESC[2J") >> threadDelay 100000
  error "bad \\ESC[2J input"
"""
TEXT_FORMATS = ["text", "html", "csv", "json", "prof", "hp", "folded"]


class Sharing(ExecCase):
    def setUp(self):
        super().setUp()
        self.program = built("private.cpp", "-O0")
        self.write("private.cpp", (PROGRAMS / "private.cpp").read_text())

    def report(self, format="html", profile="job.census"):
        report = self.mpicensus("report", profile, "--format", format)
        self.assertEqual(report.returncode, 0, report.stderr)
        return report.stdout

    def stored(self, path):
        """What a file holds, of which all but the first bytes is compressed."""
        data = path.read_bytes()
        return subprocess.run(["zstd", "-d"], input=data[data.index(b"\x28\xb5\x2f\xfd"):], capture_output=True).stdout

    def test_only_the_lines_pointed_to_are_kept_unless_asked(self):
        self.succeed(self.program, "end")
        stored = self.stored(self.folder / "job.census")
        for kept in (b"two lines above", b"that the profile points to", b"two lines below"):
            self.assertIn(kept, stored)
        for omitted in (b"three lines", b"far from any line", b"runtime_error("):
            self.assertNotIn(omitted, stored)
        self.succeed("--source", "all", self.program, "end")
        self.assertIn("far from any line", self.report())
        self.succeed("--source=none", self.program, "end")
        self.assertNotIn("that the profile points to", self.report())
        self.assertEqual(self.execute("--source", "some", self.program, "end").returncode, 2)

    def test_a_failure_keeps_its_line_and_its_text_is_escaped(self):
        job = self.execute(self.program, "throw")
        ours = job.stderr[job.stderr.index("mpicensus: "):]  # Before it, the C++ library has printed the text too.
        self.assertIn("bad \\x1b[2J input", ours)
        self.assertNotIn("\x1b", ours)
        self.assertIn("bad \\x1b[2J input", self.report("text"))
        self.assertIn("throw std::runtime_error(", self.report())

    def test_a_haskell_job_is_treated_alike(self):
        self.write("Main.hs", HASKELL)
        job = self.mpicensus("run", "-o", "job.census", "Main.hs", "--token=hunter2", "\x1b[2J", "+RTS", "-p", "-hc")
        self.assertIn("child \\x1b[2J", job.stderr)
        for text in (job.stderr, self.text_of("Main.prof"), self.text_of("Main.hp"), *map(self.report, TEXT_FORMATS)):
            self.assertNotRegex(text, "\x1b|hunter2|far from any line")
        self.assertIn("main :: IO ()", self.report())
        self.mpicensus("run", "-o", "job.census", "--source", "all", "Main.hs")
        self.assertIn("far from any line", self.report())

    def test_secrets_reach_neither_the_journal_nor_the_profile(self):
        with subprocess.Popen([BUILD / "mpicensus", "exec", "-o", "job.census", self.program, "wait", "--password",
                               "hunter2"], cwd=self.folder, stderr=subprocess.DEVNULL) as job:
            try:
                while not (parts := list(self.folder.glob("job.census.parts/*/*.part"))) and job.poll() is None:
                    time.sleep(0.05)
                journal = self.stored(parts[0])
            finally:
                job.terminate()
        for stored in (journal, self.stored(self.folder / "job.census")):
            self.assertIn(b"--password", stored)
            self.assertNotIn(b"hunter2", stored)

    def test_imported_names_and_arguments_are_made_safe(self):
        centres = [{"id": id, "label": label, "module": "M"} for id, label in enumerate(["MAIN", "f\x1b[2J\x9b"])]
        self.write("a.prof", json.dumps({"program": "sim\x1b[2J", "arguments": ["sim", "API_KEY=hunter2"],
                                         "cost_centres": centres,
                                         "profile": {"id": 0, "children": [{"id": 1, "alloc": 8}]}}))
        self.mpicensus("merge", "-o", "job.census", "a.prof")
        self.assertNotIn(b"hunter2", self.stored(self.folder / "job.census"))
        for text in (*map(self.report, ["text", "html", "json", "prof", "folded"]),
                     self.mpicensus("diff", "job.census", "job.census").stdout):
            self.assertNotRegex(text, "[\x1b\x9b]")
        self.assertIn("f\x1b[2J\x9b", [centre["label"] for centre in json.loads(self.report("json"))["cost_centres"]])
