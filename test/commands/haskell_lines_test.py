"""What a Haskell program allocates is charged to the line of its expression, while its stacks stay whole bindings."""
from profile_case import HERE, ProfileCase

# By the sizes of the objects: an array of Ints, a ByteString, 50,000 nodes of a Map and 65,535 of a Tree.
LIVE = {("main", "Lines.hs:23"): 8_000_000, ("main", "Lines.hs:24"): 6_000_000,
        ("main.\\", "Lines.hs:28"): 50_000 * 48, ("grow", "Lines.hs:14"): 65_535 * 32}


class Lines(ProfileCase):
    def amounts(self, key, *words):
        return {(row["name"], row["source"]): int(row["max"]) for row in self.rows("Lines.census", key, *words)}

    def profile(self, *flags, ranks=None):
        self.write("Lines.hs", (HERE / "programs/Lines.hs").read_text())
        job = self.mpicensus("run", *flags, "Lines.hs", ranks=ranks)
        self.assertEqual(job.returncode, 0, job.stderr)

    def test_each_statement_has_its_own_bytes(self):
        for flag, ranks in (("-O", None), ("-O0", None), ("--no-jit", None), ("-O", 2)):
            with self.subTest(flag=flag, ranks=ranks):
                self.profile(flag, ranks=ranks)
                found = self.amounts("line")
                for line, size in LIVE.items():
                    self.assertAlmostEqual(found[line], size, delta=size / 100, msg=line)
                self.assertGreater(found["main", "Lines.hs:25"], 8192)

    def test_the_summary_gives_the_line_within_the_binding(self):
        self.profile()
        self.assertRegex(self.mpicensus("report", "Lines.census").stdout, r"Made by +main .*; line 23 made 8\.0 MB\n")

    def test_lines_add_up_to_their_bindings(self):
        self.profile()
        for metric in ("live", "alloc", "entries"):
            with self.subTest(metric=metric):
                lines = self.amounts("line", "--metric", metric)
                self.assertEqual(sum(lines.values()), sum(self.amounts("cost-centre", "--metric", metric).values()))
        stacks = [row["name"] for row in self.rows("Lines.census", "stack")]
        self.assertEqual(sum(name.endswith(";main") for name in stacks), 1)

    def test_lines_need_only_top_level_cost_centres(self):
        self.profile("-fprof-auto-top")
        self.assertAlmostEqual(self.amounts("line")["main", "Lines.hs:28"], 50_000 * 48, delta=1000)

    def test_a_finding_names_the_statement(self):
        self.write("Main.hs", "import Data.IORef\nimport Control.Monad\nimport System.Mem\nmain :: IO ()\nmain = do\n"
                              "  putStrLn \"start\"\n  total <- newIORef (0 :: Int)\n"
                              "  replicateM_ 500000 (modifyIORef total (+ 1))\n  performGC\n"
                              "  readIORef total >>= print\n")
        self.assertRegex(self.mpicensus("run", "Main.hs").stderr, r"(?m)^ +1\. .*Main\.hs:8\b")
