"""What a Haskell rank's messages cost, by cost-centre stack, and what its hang report says of them."""
import json
import re

from profile_case import ProfileCase

NEEDS_IDLE_CORES = True

IMPORTS = """import Control.Concurrent
import Control.Monad
import Control.Parallel.MPI.Simple
import Data.Array.Unboxed
"""

# Rank 1 sleeps only once rank 0's message is there, so rank 0 waits for about that long whatever the load.
EXCHANGE = """
sendField :: IO ()
sendField = replicateM_ 10 (send commWorld 1 0 (listArray (1, 125000) [1 ..] :: UArray Int Int))

takeField :: IO ()
takeField = replicateM_ 10 (recv commWorld 0 0 >>= \\(field, _) -> return $! (field :: UArray Int Int) ! 1)

listen :: IO ()
listen = recv commWorld 1 9 >>= putStr . fst

awaitAnswer :: IO ()
awaitAnswer = send commWorld 1 1 () >> recv commWorld 1 2 >>= \\((), _) -> return ()

answer :: IO ()
answer = recv commWorld 0 1 >>= \\((), _) -> threadDelay 600000 >> send commWorld 0 2 ()

main :: IO ()
main = mpiWorld $ \\_ rank ->
  if rank == 0 then forkIO listen >> yield >> sendField >> awaitAnswer else takeField >> answer >> threadDelay 100000
"""

STEPS = """
paths :: Int -> Int
paths n = if n < 2 then 1 else paths (n - 1) + paths (n - 2)

exchange :: IO ()
exchange = barrier commWorld

main :: IO ()
main = mpiWorld $ \\_ rank -> {step} >> exchange
"""


class MessageCosts(ProfileCase):
    def sums(self, metric: str, rank: int) -> dict[str, int]:
        rows = self.rows("Main.census", "cost-centre", "--metric", metric, "--rank", str(rank))
        return {row["name"].split(".")[-1]: int(row["sum"]) for row in rows}

    def test_waits_calls_and_bytes_are_on_the_stack_that_made_them(self) -> None:
        self.write("Main.hs", IMPORTS + EXCHANGE)
        job = self.mpicensus("run", "Main.hs", ranks=2)
        self.assertEqual(job.returncode, 0, job.stderr)
        self.assertEqual(self.sums("calls", 0), {"sendField": 10, "awaitAnswer": 2, "listen": 1})
        self.assertAlmostEqual(self.sums("sent", 0)["sendField"], 10e6, delta=10e3)
        waits = self.sums("mpi", 0)
        self.assertGreater(waits["awaitAnswer"], 0.3e9)
        self.assertNotIn("listen", waits)

        page = self.mpicensus("report", "Main.census", "--format", "html").stdout
        data = json.loads(re.search(r'<script type="application/json"[^>]*>(.*?)</script>', page, re.S).group(1))
        self.assertEqual([(cell["from"], cell["to"], cell["messages"]) for cell in data["traffic"]["cells"]],
                         [(0, 1, 11), (1, 0, 1)])

    def test_a_rank_with_more_work_is_a_straggler_and_one_that_sleeps_is_not(self) -> None:
        def summary(step: str) -> str:
            self.write("Main.hs", IMPORTS + STEPS.format(step=step))
            job = self.mpicensus("run", "Main.hs", ranks=2)
            self.assertEqual(job.returncode, 0, job.stderr)
            return job.stderr

        self.assertRegex(summary("print (paths (if rank == 1 then 41 else 35))"),
                         r"(?s)1\. The job waits for rank 1, which computes .* at exchange .* is in paths ")
        self.assertNotIn("waits for rank", summary("print (paths 35) >> when (rank == 1) (threadDelay 1000000)"))

    def test_a_program_that_passes_no_message_has_no_such_metric(self) -> None:
        self.write("Main.hs", IMPORTS + "main = mpiWorld $ \\_ _ -> return ()")
        self.mpicensus("run", "Main.hs")
        report = self.mpicensus("report", "Main.census", "--metric", "sent")
        self.assertEqual(report.returncode, 1)
        self.assertIn("no figures of sent bytes", report.stderr)

    def test_a_hang_report_starts_with_the_message_that_nearly_matches(self) -> None:
        self.write("Main.hs", IMPORTS + "main = mpiWorld $ \\_ r -> do\n"
                   "  send commWorld (1 - r) (if r == 0 then 8 else 7) \"\"\n"
                   "  recv commWorld (1 - r) 7 >>= putStr . fst\n"
                   "  barrier commWorld")
        job = self.mpicensus("run", "--hang-timeout", "1", "Main.hs", ranks=2)
        self.assertEqual(job.returncode, 70)
        self.assertIn("rank 0 sent rank 1 a message with tag 8 on commWorld, which no receive matches", job.stderr)
        self.assertIn("rank 1 waits in recv for a message from rank 0 with tag 7 on commWorld", job.stderr)
