"""Sparks that ranks steal from each other."""
import re

from harness import SOURCE
from profile_case import ProfileCase

FATES = ["run", "stolen", "fizzled", "collected", "overflowed", "dud"]
IMPORTS = "import Control.Parallel.Strategies\nimport Debug.Census\n"
CHURN = "churn :: Int -> Int\nchurn n = length (concatMap show [n .. n + 300000])\n"


def number(pattern: str, text: str) -> int:
    return int(re.search(re.sub(r"\bN\b", r"([0-9,]+)", pattern), text)[1].replace(",", ""))


class Sharing(ProfileCase):
    def check_accounts(self, statistics: str) -> None:
        sparks = re.search(r"SPARKS: .*", statistics)[0]
        self.assertEqual(number("N made", sparks), sum(number(f"N {fate}", sparks) for fate in FATES))
        self.assertGreater(number("N stolen", sparks), 0)
        self.assertEqual(number(r"\(N with weight outstanding", statistics), 0)

    def check_same_as_alone(self, effort: int, seed: int, *flags: str, ranks: int) -> None:
        alone = self.run_program("Sparks.hs", str(effort), str(seed))
        self.assertEqual((alone.returncode, alone.stdout.count("\n")), (0, 8), alone.stderr)
        job = self.mpicensus("run", "--share-sparks", "Sparks.hs", str(effort), str(seed), "+RTS", "-s", *flags,
                             ranks=ranks)
        self.assertEqual((job.returncode, job.stdout), (0, alone.stdout), job.stderr)
        self.check_accounts(job.stderr)

    def test_two_ranks(self) -> None:
        self.check_same_as_alone(5000, 1, ranks=2)

    def test_tiny_nurseries_and_delayed_messages_lose_no_value_and_no_weight(self) -> None:
        for seed in range(1, 5):
            with self.subTest(seed=seed):
                self.check_same_as_alone(2000, seed, "-A16k", "-DS", f"-DM{seed}", ranks=2 + seed % 3)

    def run_main(self, text: str, *flags: str, ranks: int | None):
        self.write("Main.hs", IMPORTS + CHURN + text)
        return self.mpicensus("run", "--share-sparks", "Main.hs", "+RTS", "-s", *flags, ranks=ranks)

    def test_one_rank_counts_the_fates_of_its_sparks(self) -> None:
        job = self.run_main("main = print (sum (take 3 (parMap rseq churn [1 .. 5000])))", ranks=None)
        self.assertIn("SPARKS: 5,000 made (0 run, 0 stolen, 3 fizzled, 4,093 collected, 904 overflowed, 0 dud)",
                      job.stderr)

    def test_stolen_work_is_entered_once_and_on_the_same_stack(self) -> None:
        job = self.run_main("main = print (sum (parMap rseq churn [1 .. 30]))", "-p", ranks=3)
        self.check_accounts(job.stderr)
        self.assertEqual(re.findall(r"(?m)^ +churn +Main +\S+ +\d+ +([1-9]\d*) ", self.text_of("Main.prof")), ["30"])

    def test_data_that_every_spark_reads_is_not_sent_with_each(self) -> None:
        job = self.run_main("main = let table = [1 .. 50000] in sum table `seq`\n"
                            "  print (sum (parMap rseq (\\n -> churn (table !! n)) [1 .. 60]))", ranks=2)
        self.assertGreater(number("N stolen", job.stderr), 8)
        self.assertLess(number(r"SHIPMENTS: \S+ \(N bytes", job.stderr), 6 * 50000 * 40)

    def test_a_thief_that_passes_its_heap_limit_ends_the_job(self) -> None:
        job = self.run_main("hoard :: Int -> Int\nhoard n = let xs = [n ..] in length xs + sum xs\n"
                            "main = runEval (rpar (hoard 1)) `seq` let x = hoard 2 in\n"
                            "  runEval (rpar x >> rseq (sum (map churn [1 ..])) >> return (print x))",
                            "-M20m", ranks=2)
        self.assertIn("heap exhausted", job.stderr)
        self.assertNotIn(job.returncode, (0, 124))


class Retainers(ProfileCase):
    def test_why_follows_a_path_from_one_rank_to_another(self) -> None:
        job = self.mpicensus("run", "--share-sparks", SOURCE / "examples/search/Main.hs", ranks=3)
        self.assertEqual(job.returncode, 0, job.stderr)
        self.assertRegex(self.mpicensus("why", "Main.census").stdout, r"held for rank 0")
