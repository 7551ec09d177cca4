"""One run with no flags names the binding at fault, and `why` names its root."""
import re
import shlex

from profile_case import HERE, ProfileCase

# For each program: its first finding, and the first root that `why` shows.
LEAKS = {
    "array-cache": (r"The mutable array that newCache \(Leak.hs:8\) made .* made by render", "main thread"),
    "blocked-thread": (r"The thread forked by startWaiter \(Leak.hs:21\) is blocked in waiter .* by buildIndex",
                       "thread forked by startWaiter (blocked)"),
    "caf-list": (r"The top-level constant table \(Leak.hs:11\) holds .* made by triangles", "CAF table"),
    "channel": (r"produce\S* \(Leak.hs:6\) has queued at least [\d,]+ items", "main thread"),
    "counter": (r"bump \(Leak.hs:9\) builds a chain of at least [\d,]+ thunks in the IORef that \S+ \(Leak",
                "main thread"),
    "lazy-foldl": (r"step \(Leak.hs:8\) builds chains of thunks, one at least 100,000 deep", "main thread"),
    "map-insert-with": (r"record \(Leak.hs:9\) builds chains of thunks in the values of a map", "main thread"),
    "mean": (r"An unevaluated thunk of moments \(Leak.hs:15\) holds .* made by readings", "main thread"),
    "writer-log": (r">>= \(Leak.hs:16\) builds a chain of at least 20,000 thunks.* made by message", "main thread"),
}


def findings_of(job):
    return re.findall(r"(?m)^  \d\. (.*)$", job.stderr)


class Findings(ProfileCase):
    def run_leak(self, name):
        self.write("Leak.hs", (HERE / "programs" / "leaks" / f"{name}.hs").read_text())
        job = self.mpicensus("run", "Leak.hs")
        self.assertEqual(job.returncode, 0, job.stderr)
        return job

    def test_forcing_a_chain_does_not_hide_its_holder(self):
        for links in range(300_000, 400_000, 12_500):
            with self.subTest(links):
                self.write("Leak.hs", "import Data.IORef\nmain = do\n  print 0\n  total <- newIORef (0 :: Int)\n"
                                      f"  mapM_ (\\n -> modifyIORef total (+ n)) [1 .. {links}]\n"
                                      "  readIORef total >>= print\n")
                self.assertIn("thunks in the IORef", findings_of(self.mpicensus("run", "Leak.hs"))[0])

    def test_the_first_finding_names_the_binding_and_why_names_the_root(self):
        for name, (finding, root) in LEAKS.items():
            with self.subTest(name):
                job = self.run_leak(name)
                self.assertRegex("\n".join(findings_of(job)), r"\A" + finding, job.stderr)
                self.assertTrue(self.mpicensus("why", "Leak.census").stdout.split("\n")[2].startswith(root))
                self.assertEqual(self.rows("Leak.census", "root")[0]["name"], root)

    def test_a_healthy_program_has_none(self):
        for case in sorted((HERE.parent / "programs" / "applications").iterdir()):
            with self.subTest(case.name):
                flags = ["--stdin", case / "stdin"] if (case / "stdin").exists() else []
                arguments = shlex.split((case / "args").read_text()) if (case / "args").exists() else []
                job = self.mpicensus("run", *flags, next(case.glob("Main.*hs")), *arguments)
                self.assertEqual((job.returncode, findings_of(job)), (0, []))

    def test_why_quotes_the_source_as_it_was_and_finds_a_name(self):
        self.run_leak("lazy-foldl")
        self.write("Leak.hs", "")
        self.assertRegex(self.mpicensus("why", "Leak.census", "step").stdout,
                         r"(?s)thunk of step x 100,000 +step +Leak.hs:8\n.*Leak.hs:8 +step \(total, squares\) x =")
        misspelt = self.mpicensus("why", "Leak.census", "stpe")
        self.assertEqual(misspelt.returncode, 1)
        self.assertIn("did you mean step?", misspelt.stderr)

    def test_one_rank_far_above_the_rest_is_a_finding_and_why_says_where(self):
        job = self.run_program("Lopsided.hs", "2", ranks=4)
        self.assertRegex(findings_of(job)[-1], r"The peak of rank 2 is .* times the median; loadTable")
        self.assertRegex(self.mpicensus("why", "Lopsided.census").stdout, r"loadTable .* MB on rank 2 +ranks 0-3")
        self.assertRegex(self.mpicensus("why", "Lopsided.census", "--rank", "1").stdout, r"what keeps \S+ kB alive")

    def test_why_says_when_a_profile_cannot_answer(self):
        self.write("Hi.hs", 'main = putStrLn "hi"\n')
        self.mpicensus("run", "--no-census", "Hi.hs")
        self.assertIn("--no-census", self.mpicensus("why", "Hi.census").stderr)
