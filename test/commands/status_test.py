"""`mpicensus status`, of jobs that run, have ended and were killed."""
import os
import pty
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

from exec_case import COMPILERS, ExecCase, built, line_of
from harness import BUILD, mpi_compiler
from live_job import PATIENCE_SECONDS, LiveJob, processes_in, wait_until

NEEDS_IDLE_CORES = True

COMPILERS["watched.c"] = mpi_compiler("mpicc")

HASKELL = """import Control.Concurrent
import System.Directory
import System.IO

awaitFile :: IO ()
awaitFile = doesFileExist "go" >>= \\found -> if found then pure () else threadDelay 50000 >> awaitFile

main :: IO ()
main = putStrLn "ready 0 0" >> hFlush stdout >> awaitFile >> putStrLn "done"
"""


class Status(ExecCase):
    def start(self, *habits: str, level: str = "-O2", hosts: int = 1) -> LiveJob:
        program = built("watched.c", level, name=f"watched{level}")
        command = [str(BUILD / "mpicensus"), "exec", "-o", "job.census", str(program), *habits]
        job = LiveJob(command, self.folder, len(habits), hosts)
        self.enterContext(job).processes()
        return job

    def status_with(self, *patterns: str) -> str:
        """The job may have no journal yet, and on a loaded machine a rank may miss the deadline of one request."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            shown = self.mpicensus("status", "job.census").stdout
            if all(re.search(pattern, shown) for pattern in patterns):
                return shown
        self.fail(f"{patterns} are not all in:\n{shown}")

    def finish(self, job: LiveJob) -> None:
        self.write("go", "")
        self.assertEqual(job.status(), 0, job.stderr)
        self.assertEqual(job.stdout.count("\n0 interruptions"), job.ranks, job.stdout)
        self.assertNotIn("Where the ranks were", job.stderr)
        self.assertEqual(sorted(os.listdir(self.folder)), ["go", "job.census"])

    def test_it_shows_where_ranks_sleep_and_run_and_interrupts_none(self):
        for level in "-O0", "-O2":
            with self.subTest(level):
                job = self.start("doze", "events", "crunch", level=level)
                self.status_with("running on 3 ranks", *(
                    rf"rank {rank}:\n +main \({line_of('watched.c', call)}\)\n +{call.split('(')[0].split()[-1]}"
                    for rank, call in enumerate([") doze()", ") await_events(count", ") crunch()"])))
                self.finish(job)
                (self.folder / "go").unlink()

    def test_it_shows_memory_now_and_not_at_the_peak(self):
        job = self.start("doze")
        shown = self.status_with(r"fill_table .* 3[01]\.\d MB on rank 0")
        self.assertNotIn("old_phase", shown)
        now, peak = map(float, re.findall(r"rank 0 +([\d.]+) MB +([\d.]+) MB", shown)[0])
        self.assertTrue(30 < now < peak - 40, shown)
        self.finish(job)

    def test_it_shows_a_trend_against_the_limit(self):
        job = self.start("leak")
        self.status_with(r"rank 0 .* \+[\d.]+ [kM]B/s", r"that it allows; at \+.*/s it reaches that limit in \d")
        self.finish(job)

    def test_it_shows_who_waits_across_hosts(self):
        job = self.start("wait", "doze", hosts=2)
        self.status_with(r"rank 1 is still computing, in doze",
                         r"rank 0 waits in MPI_Barrier on MPI_COMM_WORLD for rank 1",
                         r"rank 0 .* [5-9]\d%\n", r"rank 1 .* [0-4]?\d%\n")
        self.finish(job)

    def test_several_may_ask_at_once(self):
        job = self.start("doze", "doze")
        with ThreadPoolExecutor() as pool:
            list(pool.map(self.status_with, [r"ranks 0-1:\n +main"] * 3))
        self.finish(job)

    def test_it_shows_a_haskell_job(self):
        self.write("Main.hs", HASKELL)
        with LiveJob([BUILD / "mpicensus", "run", "-o", "job.census", "Main.hs"], self.folder, None) as job:
            job.processes()
            self.status_with(r"rank 0 +[\d.]+ MB", r"rank 0:\n(.*\n)* +Main.awaitFile")
            self.write("go", "")
            self.assertEqual(job.status(), 0)
        self.assertFalse((self.folder / "job.census.parts").exists())

    def test_watch_redraws_a_terminal_until_the_job_ends(self):
        job = self.start("doze")
        self.status_with("doze")
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        command = [BUILD / "mpicensus", "status", self.folder / "job.census", "--watch"]
        with subprocess.Popen(command, stdout=theirs) as watch:
            self.addCleanup(watch.kill)
            shown = b""
            while shown.count(b"\x1b[H\x1b[J") < 2:
                shown += os.read(ours, 4096)
            self.write("go", "")
            while b"the job has ended" not in shown:
                shown += os.read(ours, 4096)
            self.assertEqual(watch.wait(), 0)
        self.assertEqual(job.status(), 0)

    def refusal(self) -> str:
        result = self.mpicensus("status", "job.census")
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        return result.stderr

    def test_it_says_when_there_is_no_job_to_ask(self):
        self.assertIn("there is no such profile", self.refusal())
        self.finish(self.start("doze"))
        self.assertIn("the job has ended", self.refusal())
        (self.folder / "go").unlink()
        job = self.start("doze")
        self.status_with("doze")
        job.kill_everything()
        wait_until(lambda: not processes_in(self.folder), "the job was not killed")
        self.assertIn("the job was killed", self.refusal())
