"""Snapshots of the heap, the inspector, and what a failing Haskell program says of its threads."""
import re
import subprocess

from harness import BUILD
from profile_case import HERE, ProfileCase

STORED = HERE / "profiles" / "version-1.snapshot"


class InspectCase(ProfileCase):
    def ask(self, snapshot, command):
        answer = self.mpicensus("inspect", snapshot, "-c", command)
        self.assertEqual((answer.returncode, answer.stderr), (0, ""))
        return answer.stdout

    def check_orders(self, snapshot):
        self.assertRegex(self.ask(snapshot, "summary"), r"\AThe heap of Orders on rank 0 .* when it failed")
        self.assertIn('ErrorCallWithLocation "too many of nut"', self.ask(snapshot, "value exception"))
        self.assertRegex(self.ask(snapshot, "value Main.prices"), r"\AfromList \[\(.*,0\.5\),\(.*,0\.25\)\]")
        self.assertRegex(self.ask(snapshot, "threads"),
                         r'(?s)thread 2 "auditor": blocked on an MVar.*Main\.audit \(Orders.hs:20:.*Queues:.*thread 2')
        self.assertRegex(self.ask(snapshot, "thread 2"), r"(?s)Chunk 1 of 1.*TakeMVar frame in Main\.audit.*Stop frame")

        order = re.search(r'(@\d+) Order "nut" 500 <THUNK Main\.order @\d+>', self.ask(snapshot, "find Order"))[1]
        self.assertRegex(self.ask(snapshot, f"closure {order}"), r"CONSTR Main\.Order")
        self.assertRegex(self.ask(snapshot, f"referrers {order}"), r"thread \d")
        self.assertRegex(self.ask(snapshot, f"path {order}"), r'(?s)MUT_VAR.*thread 2 "auditor"|thread 1')


class Snapshots(InspectCase):
    def test_a_failing_rank_leaves_its_heap(self):
        self.write("Orders.hs", (HERE / "programs" / "Orders.hs").read_text())
        self.assertEqual(self.mpicensus("run", "--snapshot", "Orders.hs").returncode, 1)
        self.check_orders("Orders.snapshot")

    def test_a_stored_snapshot_of_version_1_opens(self):
        self.check_orders(STORED)

    def test_a_clean_run_leaves_the_heap_of_the_rank_that_peaks_highest(self):
        job = self.mpicensus("run", "--snapshot", HERE / "programs" / "Lopsided.hs", "2", ranks=3)
        self.assertEqual(job.stderr.count("wrote the heap of rank 2 to Lopsided.snapshot"), 1, job.stderr)
        cells = re.search(r"([\d,]+) +@\d+ +CONSTR GHC\.Types\.:", self.ask("Lopsided.snapshot", "top 2"))[1]
        self.assertGreater(int(cells.replace(",", "")), 150_000)

    def test_a_cycle_is_printed_once_and_nothing_is_forced(self):
        self.write("Main.hs", "ones, evens :: [Int]\nones = 1 : 2 : ones\nevens = iterate (+ 2) 0\n"
                              "main = print (ones !! 5, evens !! 2) >> getLine >> print (ones !! 7, evens !! 7)\n")
        self.mpicensus("run", "-O0", "--snapshot", "--stdin", "/dev/null", "Main.hs")
        self.assertRegex(self.ask("Main.snapshot", "value Main.ones"), r"\A1 : 2 : <cycle @\d+>\n")
        self.assertRegex(self.ask("Main.snapshot", "value Main.evens"), r"\A0 : 2 : 4 : <THUNK")


class Prompt(InspectCase):
    def test_commands_come_from_standard_input(self):
        answer = subprocess.run([BUILD / "mpicensus", "inspect", STORED], input="top 1\r\nroots 1\nquit\nsummary\n",
                                capture_output=True, text=True, timeout=60, check=True)
        self.assertEqual(answer.stdout, self.ask(STORED, "top 1; roots 1"))

    def test_a_mistake_is_named(self):
        for command, message in (("referers @1", "referrers"), ("closure @99999", "@99999"), ("thread 9", "thread 9")):
            answer = self.mpicensus("inspect", STORED, "-c", command)
            self.assertNotEqual(answer.returncode, 0)
            self.assertIn(message, answer.stderr)
        self.assertIn("this is a profile", self.mpicensus("inspect", HERE / "profiles" / "version-1.census").stderr)


class LazyBacktraces(ProfileCase):
    def run_main(self, text, *words):
        self.write("Main.hs", text)
        return self.mpicensus("run", "Main.hs", *words)

    def test_a_tail_call_keeps_its_caller_and_a_thunk_names_who_forced_it(self):
        job = self.run_main("half :: Int -> Int\nhalf n = if odd n then error \"odd\" else n `div` 2\n"
                            "relay :: Int -> Int\nrelay n = half (n + 1)\n"
                            "consume :: [Int] -> IO ()\nconsume = mapM_ print\n"
                            "main = consume (map relay [1, 2])\n")
        self.assertRegex(job.stderr, r"(?s)Main\.half \(Main.hs:2:[^\n]*\n  Main\.relay \(Main.hs:4:.*"
                                     r"forced by Main\.consume \(Main.hs:6:")

    def test_xc_prints_a_backtrace_of_an_exception_that_is_caught(self):
        program = ("import Control.Exception\nrisky :: Int -> Int\nrisky n = 1 `div` n\n"
                   "main = try (evaluate (risky 0)) >>= \\r -> print (r :: Either ArithException Int)\n")
        self.assertNotIn("Main.risky", self.run_main(program).stderr)
        job = self.run_main(program, "+RTS", "-xc")
        self.assertEqual((job.returncode, job.stdout), (0, "Left divide by zero\n"))
        self.assertRegex(job.stderr, r"Main\.risky \(Main.hs:3:")

    def test_a_deadlock_shows_its_cycle_of_waits(self):
        job = self.run_main("import Control.Concurrent\nmain = do\n"
                            "  [left, right] <- mapM newMVar \"lr\"\n  ready <- newEmptyMVar\n  _ <- takeMVar left\n"
                            "  _ <- forkIO (takeMVar right >> putMVar ready () >> takeMVar left >>= putMVar right)\n"
                            "  takeMVar ready\n  takeMVar right >>= putMVar left\n")
        self.assertEqual(job.returncode, 1)
        self.assertRegex(job.stderr, r"(?s)blocked indefinitely.*Cycles of waits:\n[^\n]*thread 1[^\n]*thread 2")
