"""What a job deletes and overwrites: only what mpicensus wrote, for a job that had ended."""
import os
import re
import signal
import subprocess
from pathlib import Path

from exec_case import MIB, ExecCase, built
from harness import BUILD, run
from live_job import LiveJob, processes_in, wait_until


class FilesCase(ExecCase):
    def start(self, mebibytes: int, gate: str, *words: str, ranks: int | None = None) -> LiveJob:
        """Each job works in a folder of its own, by which its processes are known."""
        home = self.folder / "homes" / str(mebibytes)
        home.mkdir(parents=True)
        command: list[str | Path] = [BUILD / "mpicensus", "exec", "-o", self.folder / "job.census", built("waiter.c"),
                                     str(mebibytes), self.folder / gate, *words]
        job = self.enterContext(LiveJob(command, home, ranks))
        job.processes()
        return job

    def finish(self, job: LiveJob, gate: str, status: int = 0) -> str:
        """Gives the profile that the summary names."""
        self.write(gate, "")
        self.assertEqual(job.status(), status, job.stderr)
        self.assertNotIn("warning", job.stderr)
        return re.findall(r"mpicensus report (\S+)", job.stderr)[-1]

    def names(self, pattern: str = "job*") -> list[str]:
        return sorted(str(path.relative_to(self.folder)) for path in self.folder.glob(pattern))

    def wait_for_journal(self) -> Path:
        wait_until(lambda: self.mpicensus("report", "job.census.parts").returncode == 0, "there is no journal")
        [folder] = (self.folder / "job.census.parts").iterdir()
        return folder

    def leave_journal(self) -> Path:
        job = self.start(9, "never")
        folder = self.wait_for_journal()
        job.kill_everything()
        job.status()
        return folder

    def mebibytes_in(self, profile: str) -> int:
        return round(max(int(row["max"]) for row in self.rows(profile, "rank")) / MIB)


class Journals(FilesCase):
    def test_a_killed_jobs_journal_is_cleared_but_for_the_users_files(self) -> None:
        folder = self.leave_journal()
        (self.folder / "home").mkdir()
        (self.folder / "home/0.part").write_bytes((folder / "0.part").read_bytes())
        (folder.parent / "link").symlink_to(self.folder / "home")
        (folder.parent / "empty").mkdir()
        (folder / "1.part").write_text("a film")
        (folder / "2.part").symlink_to(self.folder / "home/0.part")
        (folder / "notes").write_text("mine")
        self.succeed(built("waiter.c"), "2")
        self.assertEqual(sorted(os.listdir(folder)), ["1.part", "2.part", "notes"])
        self.assertEqual(sorted(os.listdir(folder.parent)), sorted(["empty", "link", folder.name]))
        self.assertEqual(self.names("home/*"), ["home/0.part"])

    def test_a_stopped_job_keeps_its_journal(self) -> None:
        job = self.start(3, "gate")
        folder = self.wait_for_journal()
        for process in processes_in(job.folder):
            os.kill(process, signal.SIGSTOP)
        os.utime(folder / "0.part", (0, 0))
        self.succeed(built("waiter.c"), "2")
        self.assertEqual(self.mebibytes_in(str(folder)), 3)
        for process in processes_in(job.folder):
            os.kill(process, signal.SIGCONT)
        self.assertEqual(self.mebibytes_in(self.finish(job, "gate")), 3)
        self.assertEqual(self.mebibytes_in("job.census"), 2)

    def test_jobs_in_containers_of_one_host_name_keep_their_journals(self) -> None:
        container = ["unshare", "--pid", "--fork", "--mount-proc"]
        if run(*container, "true").returncode != 0:
            self.skipTest("this user cannot make a namespace")
        command: list[str | Path] = [*container, BUILD / "mpicensus", "exec", "-o", "job.census", built("waiter.c")]
        job = self.enterContext(LiveJob([*command, "3", "never"], self.folder, None))
        folder = self.wait_for_journal()
        run(*command, "2", folder=self.folder)
        self.assertEqual(self.mebibytes_in(str(folder)), 3)
        job.kill_everything()
        job.status()
        self.succeed(built("waiter.c"), "2")
        self.assertEqual(self.names(), ["job.census"])

    def test_a_job_that_is_killed_while_another_runs_keeps_its_journal(self) -> None:
        first = self.start(3, "never")
        folder = self.wait_for_journal()
        second = self.start(2, "gate")
        first.kill_everything()
        first.status()
        self.assertEqual(self.mebibytes_in(self.finish(second, "gate")), 2)
        self.assertEqual(self.mebibytes_in(str(folder)), 3)


class JobsOfOneName(FilesCase):
    def test_jobs_that_finish_together_all_keep_their_profiles(self) -> None:
        self.succeed(built("waiter.c"), "9")
        jobs = [self.start(size, "gate", ranks=2 if size == 1 else None) for size in (1, 2, 3, 4)]
        profiles = [self.finish(job, "gate") for job in jobs]
        self.assertEqual([self.mebibytes_in(profile) for profile in profiles], [1, 2, 3, 4])
        self.assertEqual(self.names(), sorted(Path(profile).name for profile in profiles))
        self.assertEqual(self.names(), self.names("*.census"))
        self.assertIn("job.census", self.names())

    def test_a_later_job_replaces_the_profile_at_once(self) -> None:
        for size in 1, 2, 3:
            self.succeed(built("waiter.c"), str(size))
        self.assertEqual((self.names(), self.mebibytes_in("job.census")), (["job.census"], 3))

    def test_a_job_replaces_its_own_earlier_write_under_either_name(self) -> None:
        jobs = [self.start(2, "first"), self.start(3, "second", "abort")]
        for job in jobs:
            job.launcher.send_signal(signal.SIGUSR1)
            wait_until(lambda: "Wrote" in job.stderr, "SIGUSR1 wrote nothing")
        names = self.names("*.census")
        profiles = [self.finish(jobs[0], "first"), self.finish(jobs[1], "second", 134)]
        self.assertEqual([self.mebibytes_in(profile) for profile in profiles], [2, 3])
        self.assertEqual(self.names(), names)
        self.assertIn("SIGABRT", self.mpicensus("report", profiles[1]).stdout)

    def test_a_crash_after_finalising_rewrites_the_jobs_own_profile_beside_the_name(self) -> None:
        self.write("job.census", "precious")
        self.assertEqual(self.execute(built("job.cpp"), "late-crash", ranks=2).returncode, 139)
        [beside] = self.names("job.*.census")
        self.assertEqual((self.names(), self.text_of("job.census")), (sorted([beside, "job.census"]), "precious"))
        self.assertIn("SIGSEGV", self.mpicensus("report", beside).stdout)
        self.assertEqual([int(row["max"]) > MIB for row in self.rows(beside, "rank")], [True, True])

    def test_haskell_jobs_keep_their_reports_whatever_their_profiles_are_called(self) -> None:
        self.write("Job.hs", 'import System.IO\nmain = putStrLn "ready" >> hFlush stdout >> getContents >>= putStr\n')
        jobs = [self.enterContext(subprocess.Popen(
            ["timeout", "60", BUILD / "mpicensus", "run", "-o", profile, "Job.hs", f"job{number}", "+RTS", "-p", "-hc"],
            cwd=self.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
            for number, profile in enumerate(["a.census", "a.census", "b.census"])]
        for job in jobs:
            assert job.stdout
            self.assertEqual(job.stdout.readline(), "ready\n")
        for number, job in enumerate(jobs):
            _, prof, _ = re.findall(r"Wrote (\S+), (\S+\.prof), (\S+\.hp)\.", job.communicate()[1])[0]
            self.assertIn(f"job{number}", self.text_of(prof))
        self.assertEqual([len(self.names(f"*.{kind}")) for kind in ("census", "prof", "hp")], [3, 3, 3])


class OlderFiles(FilesCase):
    def test_a_run_that_recorded_nothing_leaves_the_profile(self) -> None:
        self.succeed(built("waiter.c"), "2")
        older = (self.folder / "job.census").read_bytes()
        self.write("Bad.hs", "main = print missing\n")
        for status, command, *words in [(0, "exec", "true"), (127, "exec", "--exact", "sh", "-c", "absent"),
                                        (0, "exec", "bash", "-c", ":"), (1, "run", "Bad.hs")]:
            result = self.mpicensus(str(command), "-o", "job.census", *map(str, words))
            self.assertEqual(result.returncode, status, words)
            self.assertEqual(result.stderr.count("nothing was recorded, so job.census is left as it was\n"), 1, words)
            self.assertEqual((self.names(), (self.folder / "job.census").read_bytes()), (["job.census"], older))

    def test_a_run_that_recorded_nothing_leaves_a_killed_jobs_journal(self) -> None:
        self.leave_journal()
        self.succeed("true")
        self.assertEqual(self.mebibytes_in("job.census"), 9)

    def test_a_failure_report_that_is_all_there_is_goes_beside_the_profile(self) -> None:
        self.succeed(built("waiter.c"), "2")
        result = self.execute("sh", "-c", "kill -SEGV $$")
        self.assertEqual((result.returncode, self.mebibytes_in("job.census")), (139, 2))
        [beside] = self.names("job.*.census")
        for text in result.stderr, self.mpicensus("report", beside).stdout:
            self.assertIn("SIGSEGV", text)

    def test_a_file_that_is_no_profile_stays_unless_it_is_empty(self) -> None:
        self.write("job.census", "")
        self.succeed(built("waiter.c"), "3")
        self.assertEqual(self.mebibytes_in("job.census"), 3)
        self.write("job.census", "precious")
        result = self.succeed(built("waiter.c"), "2")
        [beside] = self.names("job.*.census")
        self.assertIn(f"job.census is not a profile, so this profile is in {beside}\n", result.stderr)
        self.assertEqual((self.text_of("job.census"), self.mebibytes_in(beside)), ("precious", 2))

    def test_a_limit_on_the_size_of_files_changes_no_status_and_leaves_no_draft(self) -> None:
        self.write("Job.hs", "import System.Exit\nmain = exitWith (ExitFailure 3)\n")
        self.write("Bad.hs", "main = print missing\n")
        for blocks in 0, 1:
            for source, status in ("Job.hs", 3), ("Bad.hs", 1):
                result = run("sh", "-c", f'ulimit -f {blocks}; exec "$@" 2>log', "sh", BUILD / "mpicensus", "run",
                             source, "+RTS", "-p", folder=self.folder)
                self.assertEqual(result.returncode, status, (blocks, source))
                self.assertEqual(self.names("*.new") + self.names("*.writing") + self.names("*.parts"), [])
