"""Jobs that die, hang or are ended: what they print, and what is left of their profile."""
import os
import re
import signal
import time
from pathlib import Path

from exec_case import built
from harness import BUILD, is_hydra, run
from live_job import LiveJob, wait_until
from profile_case import HERE, ProfileCase

FATES = (HERE / "programs" / "Fates.hs").read_text()
TABLE_BYTES = 20_000 * (24 + 16)


def call_of(function: str) -> str:
    """A pattern for a backtrace's line that names this function of Fates.hs and the line of its definition."""
    line = next(n for n, text in enumerate(FATES.splitlines(), 1) if re.match(rf"{function} (?!::)", text))
    return rf"Main\.{function} \(Fates\.hs:\(?{line}\b"


class FatesCase(ProfileCase):
    hosts = 1

    def start(self, *words: str, options: str = "", ranks: int | None = 4, shell: str = "") -> LiveJob:
        self.write("Fates.hs", FATES)
        wrapper = ["sh", "-c", shell + '; exec "$@"', "sh"] if shell else []
        command: list[str | Path] = [*wrapper, BUILD / "mpicensus", "run", *options.split(), "Fates.hs", *words]
        return self.enterContext(LiveJob(command, self.folder, ranks, self.hosts))

    def files(self) -> list[str]:
        return sorted(path.name for path in self.folder.iterdir())

    def wait_for_journal(self, job: LiveJob) -> None:
        def has_every_census() -> bool:
            report = self.mpicensus("report", "Fates.census", "--format", "csv", "--by", "rank")
            return sum(int(row.split(",")[1]) >= TABLE_BYTES for row in report.stdout.splitlines()[1:]) == job.ranks

        job.processes()
        wait_until(has_every_census, "a census was not journalled")

    def check_profile(self, is_partial: bool = False, ranks: int = 4) -> str:
        """Every rank's table must be in it. Gives its report."""
        row = next(row for row in self.rows("Fates.census", "cost-centre") if row["name"] == "fillTable")
        self.assertGreaterEqual(int(row["min"]), TABLE_BYTES - 1000)
        self.assertEqual(len(self.rows("Fates.census", "rank")), ranks)
        report = self.mpicensus("report", "Fates.census").stdout
        self.assertEqual("the profile is partial" in report, is_partial, report)
        return report

    def check_death(self, job: LiveJob, status: int, failure: str, is_partial: bool = False) -> None:
        """Of rank 2, while the others wait."""
        self.assertEqual(job.status(), status, job.stderr)
        self.assertEqual(self.files(), ["Fates.census", "Fates.hs"])
        self.assertNotIn("BAD TERMINATION", job.stdout)
        for text in job.stderr, self.check_profile(is_partial):
            self.assertRegex(text, rf"(?s)\Ampicensus: rank 2 failed on {re.escape(os.uname().nodename)}:\n{failure}.*"
                                   rf"\n  ranks 0-1,3:\n.*{call_of('waitForWork')}.*\nmpicensus: Fates ran on 4 ranks")
            self.assertEqual(text.count("failed on"), 1)


class WaysToDie(FatesCase):
    def check_fate(self, fate: str, status: int, cause: str, function: str, *flags: str) -> None:
        job = self.start(fate, "2", "+RTS", *flags, options="--grace 0.5")
        self.check_death(job, status, rf"[^\n]*{cause}.*\nBacktrace.*{call_of(function)}.*Main\.meet .*Main\.main ")

    def test_assert(self) -> None:
        self.check_fate("assert", 1, r"Assertion failed in file Fates\.hs at line 20\n?", "checkSize")

    def test_error(self) -> None:
        self.check_fate("error", 1, "no use for 20000", "giveUp")

    def test_failed_pattern_match(self) -> None:
        self.check_fate("pattern", 1, "Non-exhaustive patterns in function firstOf", "firstOf")

    def test_uncaught_exception(self) -> None:
        self.check_fate("divide", 1, "divide by zero", "share")

    def test_stack_overflow_with_its_recursion_counted(self) -> None:
        self.check_fate("stack", 2, r"stack overflow(?=.*descend [^\n]*\[\d{5,} times\])", "descend", "-K8m")

    def test_heap_overflow_with_the_largest_holder(self) -> None:
        self.check_fate("heap", 251, "heap exhausted(?=.*Made by +hoard)", "hoard", "-M16m")

    def test_an_assertion_in_the_runtime_with_the_frames_of_both_languages(self) -> None:
        cause = r"Assertion failed in file \S+\.cpp at line \d+: (?=.*mc::rts::\S+ \(\S+\.cpp:\d+\))"
        self.check_fate("invariant", 134, cause, "impossible")

    def test_segmentation_fault(self) -> None:
        self.check_fate("segfault", 139, r"Segmentation fault \(SIGSEGV\)", "strayRead")

    def test_fatal_signal_from_outside(self) -> None:
        job = self.start("wait", "all")
        os.kill(job.processes()[2], signal.SIGBUS)
        self.check_death(job, 135, rf"Bus error \(SIGBUS\), sent by process {os.getpid()}\nBacktrace.*mc::rts::")

    def test_sigkill_of_one_rank(self) -> None:
        job = self.start("wait", "all")
        self.wait_for_journal(job)
        os.kill(job.processes()[2], signal.SIGKILL)
        self.check_death(job, 137, "Killed by SIGKILL", is_partial=True)
        self.assertIn("ends at the last census of rank 2\n", job.stderr)

    def test_sigkill_of_everything(self) -> None:
        job = self.start("wait", "all")
        self.wait_for_journal(job)
        job.kill_everything()
        job.status()
        self.assertEqual(self.files(), ["Fates.census.parts", "Fates.hs"])
        self.assertIn("last census of ranks 0-3", self.check_profile(is_partial=True))

    def check_termination(self, number: signal.Signals) -> None:
        job = self.start("compute", "1")
        stat = Path(f"/proc/{job.processes()[1]}/stat")
        ready_ticks = int(stat.read_text().split()[13])
        wait_until(lambda: int(stat.read_text().split()[13]) > ready_ticks + 2, "rank 1 did not compute")
        job.launcher.send_signal(number)
        # Open MPI's launcher sends SIGTERM for either, has a status of its own, and passes on no more output.
        self.assertEqual(job.status(), 128 + number if is_hydra() else 1, job.stderr)
        self.assertEqual(self.files(), ["Fates.census", "Fates.hs"])
        for text in [self.check_profile(), *([job.stderr] if is_hydra() else [])]:
            self.assertIn(f"mpicensus: the job was ended by {number.name if is_hydra() else 'SIGTERM'}\n", text)
            self.assertRegex(text, rf"(?s)ranks 0,2-3:\n.*{call_of('waitForWork')}.*rank 1:\n.*{call_of('compute')}")

    def test_sigterm(self) -> None:
        self.check_termination(signal.SIGTERM)

    def test_sigint(self) -> None:
        self.check_termination(signal.SIGINT)

    def test_a_hang_among_ranks_that_are_blocked_or_have_finished(self) -> None:
        job = self.start("input", "0", "finish", options="--hang-timeout 0.5")
        self.assertEqual(job.status(), 70, job.stderr)
        self.assertEqual(self.files(), ["Fates.census", "Fates.hs"])
        for text in job.stderr, self.check_profile():
            self.assertRegex(text, rf"(?s)\Ampicensus: the job hangs.*rank 0:\n.*{call_of('waitForInput')}.*"
                                   r"ranks 1-3: had finished\n\nThreads of rank 0:\n.*blocked on a read")

    def test_sigusr1_reports_and_the_job_goes_on(self) -> None:
        job = self.start("input", "0", "finish")
        job.processes()
        for count in 1, 2:
            job.launcher.send_signal(signal.SIGUSR1)
            wait_until(lambda: job.stderr.count("For more:") == count, "there was no report")  # noqa: B023
            self.assertEqual(len(re.findall(rf"(?s)SIGUSR1 asked.*?{call_of('waitForInput')}", job.stderr)), count)
            self.assertIn("Fates.census", self.files())
            time.sleep(1)  # Signals that come closer together are one inquiry.
        job.launcher.communicate(b"go on\n")
        self.assertEqual((job.status(), job.stderr.count("SIGUSR1 asked")), (0, 2), job.stderr)
        self.assertEqual(self.files(), ["Fates.census", "Fates.hs"])
        self.assertNotIn("SIGUSR1", self.check_profile())


class WaysToDieOnTwoHosts(WaysToDie):
    hosts = 2


class Reports(FatesCase):
    def test_ranks_that_fail_alike_print_one_trace(self) -> None:
        job = self.start("error", "all", ranks=16, options="--grace 60")
        self.assertEqual(job.status(), 1)
        self.assertRegex(job.stderr, r"\Ampicensus: ranks 0-15 failed on ")
        self.assertEqual((job.stderr.count("no use for"), job.stderr.count("Main.giveUp")), (1, 1))
        self.check_profile(ranks=16)

    def test_a_job_with_no_launcher_reports_the_same(self) -> None:
        job = self.start("segfault", "0", ranks=None)
        self.assertEqual(job.status(), 139)
        self.assertRegex(job.stderr, rf"(?s)rank 0 failed.*{call_of('strayRead')}")
        job = self.start("wait", "0", ranks=None)
        job.processes()
        job.launcher.terminate()
        self.assertEqual(job.status(), 143)
        self.assertIn("ended by SIGTERM", self.check_profile(ranks=1))

    def test_a_rank_that_cannot_answer_delays_the_report_and_does_not_stop_it(self) -> None:
        job = self.start("wait", "all")
        self.wait_for_journal(job)
        os.kill(job.processes()[1], signal.SIGSTOP)
        os.kill(job.processes()[2], signal.SIGABRT)
        self.assertEqual(job.status(), 134)
        self.assertRegex(job.stderr, r"(?s)rank 2 failed.*ranks 0,3:\n.*rank 1: gave no answer\n")
        self.check_profile(is_partial=True)

    def test_a_rank_that_computes_or_sleeps_keeps_the_job_from_counting_as_hung(self) -> None:
        for others in "compute", "wait":
            with self.subTest(others):
                job = self.start("input", "0", others, options="--hang-timeout 0.2", ranks=2)
                job.processes()
                time.sleep(1.5)
                self.assertEqual((job.launcher.poll(), job.stderr), (None, ""))
                job.kill_everything()


class TheProfileSurvives(FatesCase):
    def test_a_full_disk_warns_once_stops_nothing_and_spares_the_older_profile(self) -> None:
        self.assertEqual(self.start("finish", "all", ranks=2).status(), 0)
        older = (self.folder / "Fates.census").read_bytes()
        # Other shared memory is in files.
        self.set_environment(UCX_TLS="self,sysv", FI_PROVIDER="tcp", MPIR_CVAR_NOLOCAL="1")
        if run("sh", "-c", 'ulimit -f 0; exec "$0"', built("job.cpp"), ranks=2).returncode != 0:
            self.skipTest("this MPI cannot start without writing files")
        for fate, status in ("finish", 0), ("error", 1):
            job = self.start(fate, "1", "finish", ranks=2, shell="ulimit -f 0")
            self.assertEqual(job.status(), status, job.stderr)
            self.assertEqual(job.stderr.count("warning"), 1, job.stderr)
            self.assertRegex(job.stderr, r"Made by +fillTable")
            self.assertEqual(job.stdout.count("200010000"), 2 - status)
            self.assertEqual((self.folder / "Fates.census").read_bytes(), older)
            self.assertEqual(self.files(), ["Fates.census", "Fates.hs"])
        self.assertRegex(job.stderr, call_of("giveUp"))

    def test_with_no_folder_to_share_a_host_reports_its_own_ranks(self) -> None:
        self.hosts = 2
        self.write("Fates.census.parts", "in the way")
        job = self.start("error", "2", options="--grace 0.5")
        self.assertEqual(job.status(), 1)
        self.assertRegex(job.stderr, rf"(?s){call_of('giveUp')}.*rank 0:\n.*waitForWork.*ranks 1,3: not heard from")

    def test_a_killed_job_hides_an_older_profile_until_a_later_job_clears_its_journal(self) -> None:
        self.start("finish", "all", ranks=1).status()
        job = self.start("wait", "all", ranks=2)
        self.wait_for_journal(job)
        job.kill_everything()
        job.status()
        self.check_profile(is_partial=True, ranks=2)
        self.assertEqual(self.start("finish", "all", ranks=3).status(), 0)
        self.check_profile(ranks=3)
        self.assertEqual(self.files(), ["Fates.census", "Fates.hs"])
