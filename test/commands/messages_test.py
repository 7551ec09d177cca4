"""Control.Parallel.MPI.Simple and Debug.Census, on several ranks."""
import json

from profile_case import ProfileCase

SCENARIOS = ["values", "graphs", "laziness", "matching", "threads", "collectives", "mistakes"]
IMPORTS = "import Control.Monad\nimport Control.Parallel.MPI.Simple\nimport Debug.Census\n"


class Scenarios(ProfileCase):
    def check(self, *words: str, ranks: int | None) -> None:
        job = self.run_program("Messages.hs", *SCENARIOS, *words, ranks=ranks)
        self.assertEqual((job.returncode, job.stdout.split()), (0, SCENARIOS), job.stderr)

    def test_without_a_launcher(self) -> None:
        self.check(ranks=None)

    def test_three_ranks(self) -> None:
        self.check(ranks=3)

    def test_tiny_nurseries_and_delayed_messages(self) -> None:
        self.check("+RTS", "-A16k", "-DS", "-DM1", ranks=4)


class Endings(ProfileCase):
    def run_main(self, text: str, *words: str, ranks: int):
        self.write("Main.hs", IMPORTS + text)
        return self.mpicensus("run", *words, "Main.hs", ranks=ranks)

    def test_waiting_for_a_rank_that_has_ended_is_an_exception(self) -> None:
        job = self.run_main("main = mpiWorld $ \\_ r -> when (r == 0) (recv commWorld 1 0 >>= putStr . fst)", ranks=2)
        self.assertEqual(job.returncode, 1)
        self.assertIn("recv: rank 1 has ended, and did not send", job.stderr)

    def test_so_is_waiting_for_any_when_all_have_ended(self) -> None:
        job = self.run_main("main = mpiWorld $ \\_ r -> when (r == 1) (recv commWorld anySource 0 >>= putStr . fst)",
                            ranks=3)
        self.assertEqual(job.returncode, 1)
        self.assertIn("recv: no rank or thread is left", job.stderr)

    def test_messages_that_nobody_receives_do_not_hold_up_the_end(self) -> None:
        job = self.run_main("main = mpiWorld $ \\_ r -> when (r == 0) $ replicateM_ 40 $\n"
                            "  send commWorld 1 0 (2 ^ (30000000 :: Int) :: Integer)", ranks=2)
        self.assertEqual(job.returncode, 0, job.stderr)

    def test_abort_ends_all_ranks_and_keeps_the_profile(self) -> None:
        job = self.run_main("main = mpiWorld $ \\_ r -> if r == 1 then abort commWorld 7 else print (sum [1 ..])",
                            ranks=3)
        self.assertEqual(job.returncode, 7, job.stderr)
        self.assertEqual(len(self.rows("Main.census", "rank")), 3)

    def test_a_hang_report_says_who_waits_for_whom(self) -> None:
        job = self.run_main("main = mpiWorld $ \\_ r ->\n"
                            "  if r == 0 then barrier commWorld else recv commWorld 0 9 >>= putStr . fst",
                            "--hang-timeout", "1", ranks=2)
        self.assertNotEqual(job.returncode, 0)
        self.assertIn("rank 1 in barrier", job.stderr)
        self.assertIn("a message from rank 0 with tag 9", job.stderr)


class Censuses(ProfileCase):
    def test_received_data_keeps_its_maker_and_names_its_sender(self) -> None:
        self.write("Main.hs", IMPORTS + """
table :: Int -> [Int]
table n = if n == 0 then [] else n * 1000 : table (n - 1)
main = mpiWorld $ \\_ r -> do
  rows <- if r == 1 then [] <$ send commWorld 0 0 (table 50000) else fst <$> recv commWorld 1 0
  mark "received"
  census "holding"
  print (sum rows :: Int)
""")
        job = self.mpicensus("run", "Main.hs", ranks=2)
        self.assertEqual(job.returncode, 0, job.stderr)
        row = self.rows("Main.census", "stack", "--rank", "0")[0]
        self.assertRegex(row["name"], r"from_rank_1\b.*\btable$|^table\b.*from_rank_1")
        self.assertAlmostEqual(int(row["sum"]), 50000 * (24 + 16), delta=1000)
        marks = json.loads(self.mpicensus("report", "Main.census", "--format", "json").stdout)["marks"]
        self.assertEqual([mark["label"] for mark in marks], ["received", "holding"])
