"""What `run` and `exec` make of the ways in which a job is started and signalled."""
import contextlib
import functools
import os
import re
import shutil
import signal
import subprocess
import sys
import time
import unittest
from pathlib import Path

from exec_case import MIB, PROGRAMS, ExecCase, built
from harness import BUILD, MPIEXEC, TWO_HOSTS, Run, is_hydra, mpi_compiler, run
from live_job import LiveJob, processes_in, wait_until
from profile_case import HERE

MPICENSUS = BUILD / "mpicensus"
EXEC: list[str | Path] = [MPICENSUS, "exec"]
STEP = ["env", "SLURM_JOB_ID=7", "SLURM_STEP_NUM_TASKS=4"]
needs_hydra = unittest.skipUnless(is_hydra(), "it is a feature of MPICH's launcher")


@functools.cache
def program(name: str = "ocean") -> Path:
    if name != "ocean":
        return Path(shutil.copy(program(), PROGRAMS / name))
    path = PROGRAMS / "launched" / name
    path.parent.mkdir()
    result = run(mpi_compiler("mpicc"), "-g", HERE / "native/launched.c", "-o", path)
    assert result.returncode == 0, result.stderr
    return path


FLOOD = """
import os, socket, sys
os.setuid(65534)
os.nice(5)
while True:
    with socket.socket(socket.AF_UNIX) as link:
        link.connect_ex(b"\\0" + sys.argv[1].encode().ljust(107, b"\\0"))
"""


def supervisor_sockets(folder: Path) -> set[str]:
    """The names on which the supervisors of the job in this folder, and of no other, listen."""
    held = set()
    for process in processes_in(folder):
        with contextlib.suppress(OSError):
            held |= {os.readlink(entry) for entry in Path(f"/proc/{process}/fd").iterdir()}
    rows = [line.split() for line in Path("/proc/net/unix").read_text(errors="replace").splitlines()]
    return {row[7].strip("@") for row in rows if len(row) == 8 and f"socket:[{row[6]}]" in held
            and re.match(r"@mpicensus/(supervisor|vote|\d+)/", row[7])}


class LaunchCase(ExecCase):
    def launch(self, *words: str | Path, status: int = 0) -> Run:
        result = run(*words, folder=self.folder, seconds=60)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def files(self) -> list[str]:
        return sorted(path.name for path in self.folder.iterdir())

    def mebibytes_in(self, profile: str) -> float:
        return sum(int(row["sum"]) for row in self.rows(profile, "function") if row["name"] == "hold") / MIB


class Signals(LaunchCase):
    NUMBERS = [signal.SIGTERM, signal.SIGHUP, signal.SIGUSR2, signal.SIGURG, signal.SIGPIPE, signal.SIGCHLD,
               signal.SIGRTMIN + 2, signal.SIGRTMIN + 2]

    def start(self, *command: str | Path) -> LiveJob:
        job = self.enterContext(LiveJob(["setsid", *STEP, "SLURM_PROCID=0", "SLURM_STEP_NUM_TASKS=1", *command],
                                        self.folder, None))
        job.processes()
        return job

    def check_each_arrives_once(self, job: LiveJob, *senders) -> None:
        sent: list[str] = []
        for number in self.NUMBERS:
            for send in senders:
                send(job.launcher.pid, number)
                sent.append(str(int(number)))
                wait_until(lambda: len(job.stdout.splitlines()) > len(sent), f"signal {number} was lost", 10)
        time.sleep(0.5)
        job.launcher.communicate()
        self.assertEqual((job.status(), job.stdout.splitlines()[1:]), (0, sent), job.stderr)

    def to_every_process(self, _: int, number: int, backwards: bool = False) -> None:
        for process in sorted(processes_in(self.folder), reverse=backwards):
            os.kill(process, number)

    def test_to_the_task_and_to_its_group_in_turn(self) -> None:
        self.check_each_arrives_once(self.start(*EXEC, built("signal_log.c")), os.kill, os.killpg)

    def test_to_every_process_in_either_order(self) -> None:
        self.check_each_arrives_once(self.start(*EXEC, built("signal_log.c")), self.to_every_process,
                                     functools.partial(self.to_every_process, backwards=True))

    def test_to_a_command_that_makes_its_own_group(self) -> None:
        self.check_each_arrives_once(self.start(*EXEC, built("signal_log.c"), "group"), os.killpg, os.kill,
                                     self.to_every_process)

    def test_the_task_stops_and_goes_on_with_its_command(self) -> None:
        def is_stopped(process: int) -> bool:
            return Path(f"/proc/{process}/stat").read_text().split()[2] == "T"

        with subprocess.Popen([*EXEC, built("signal_log.c")], cwd=self.folder, process_group=0, text=True,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as task:
            assert task.stdout is not None
            command = int(task.stdout.readline().split()[2])
            try:
                for send in os.kill, os.killpg:
                    send(task.pid, signal.SIGTSTP)
                    wait_until(lambda: is_stopped(task.pid) and is_stopped(command), "it did not stop", 10)
                    send(task.pid, signal.SIGCONT)
                    wait_until(lambda: not is_stopped(task.pid) and not is_stopped(command), "it did not go on", 10)
            finally:
                os.killpg(task.pid, signal.SIGKILL)

    def test_a_wrapper_gets_the_signal_and_not_the_rank_below_it(self) -> None:
        script = 'trap "echo wrapper" USR2; "$0" slow & sleep 1; echo ready $PMI_RANK $(ps -o ppid= $PPID); wait; wait'
        job = self.enterContext(LiveJob([*EXEC, "bash", "-c", script, program()], self.folder, 2))
        os.kill(job.processes()[1], signal.SIGUSR2)
        self.assertEqual((job.status(), job.stdout.count("wrapper\n")), (0, 1), job.stderr)

    def test_the_command_has_the_dispositions_and_mask_that_it_would_have_alone(self) -> None:
        start = ["env", "--ignore-signal=HUP,CHLD", "--block-signal=USR2"]
        show = ["grep", "-E", "^Sig(Blk|Ign)", "/proc/self/status"]
        sampling_signal = 1 << 32  # The C library's own, which a program cannot ask about and posix_spawn ignores.
        ours, alone = ([int(mask, 16) & ~sampling_signal for mask in self.launch(*words).stdout.split()[1::2]]
                       for words in ([*start, *EXEC, *show], [*start, *show]))
        self.assertEqual((ours, len(alone)), (alone, 2))

    def test_a_haskell_task_survives_an_inquiry_and_reports_its_time_limit(self) -> None:
        job = self.start(MPICENSUS, "run", HERE / "programs/Fates.hs", "wait", "0")
        job.launcher.send_signal(signal.SIGUSR1)
        wait_until(lambda: "For more:" in job.stderr, "there was no report")
        job.launcher.terminate()
        self.assertEqual(job.status(), 143, job.stderr)
        self.assertRegex(job.stderr, r"(?s)SIGUSR1 asked.*ended by SIGTERM")


class Positions(LaunchCase):
    @needs_hydra
    def test_with_no_size_a_slow_rank_is_no_hang_but_a_deadlock_is(self) -> None:
        job = [MPIEXEC, "-pmi-port", "-n", "2", *EXEC, "--hang-timeout", "1", program()]
        self.launch(*job, "slow")
        self.assertEqual((self.files(), self.mebibytes_in("ocean.census")), (["ocean.census"], 3))
        self.assertIn("the job hangs", self.launch(*job, "deadlock", status=70).stderr)

    @needs_hydra
    def test_with_no_size_a_haskell_failure_has_one_report(self) -> None:
        result = self.launch(MPIEXEC, "-pmi-port", "-n", "3", "sh", "-c", 'PMI_RANK=$PMI_ID exec "$@"', "sh",
                             MPICENSUS, "run", "--grace", "0.2", HERE / "programs/Fates.hs", "error", "2", status=1)
        self.assertRegex(result.stderr, r"(?s)\Ampicensus: rank 2 failed.*ranks 0-1:\n.*ran on 3 ranks")

    def test_ranks_with_no_size_and_no_mpi_make_one_profile(self) -> None:
        script = 'for rank in 0 1 2; do PALS_APID=a PALS_RANKID=$rank "$@" & done; wait'
        result = self.launch("sh", "-c", script, "sh", *EXEC, "sleep", "0.5")
        self.assertEqual((result.stderr.count("Wrote"), len(self.rows("sleep.census", "rank"))), (1, 3), result.stderr)

    def test_a_launcher_that_ends_the_job_at_the_first_status_leaves_time_for_the_profile(self) -> None:
        script = 'for rank in 0 1 2; do SLURM_PROCID=$rank "$@" "sleep 0.$((rank + 3)); exit 3" & done; wait -n; ls'
        result = self.launch(*STEP, "SLURM_STEP_NUM_TASKS=3", "bash", "-c", script, "bash", *EXEC, "sh", "-c")
        self.assertEqual(result.stdout, "sh.census\n")
        self.assertIn("ranks 0-2 with status 3", result.stderr)

    def test_such_a_launcher_leaves_time_for_a_usage_error_too(self) -> None:
        script = '(sleep 0.3; SLURM_PROCID=0 "$@") 2>log & SLURM_PROCID=1 "$@" & wait -n; cat log'
        result = self.launch(*STEP, "SLURM_STEP_NUM_TASKS=2", "bash", "-c", script, "bash", *EXEC[:2], "--bogus", "ls")
        self.assertIn("--bogus", result.stdout)

    def test_the_failure_of_one_job_spares_another(self) -> None:
        script = """task() { FLUX_JOB_ID=$1 FLUX_JOB_SIZE=2 FLUX_TASK_RANK=$2 "$0" exec sh -c "$3"; echo $1 $?; }
                    task ƒA 0 'exec sleep 20' & task ƒA 1 'sleep 0.5; kill -ABRT $$' &
                    task éA 0 'sleep 3' & task éA 1 'sleep 3' & wait"""
        statuses = self.launch("sh", "-c", script, MPICENSUS).stdout.splitlines()
        self.assertEqual(sorted(statuses), ["éA 0", "éA 0", "ƒA 134", "ƒA 134"])

    def test_mpiexec_inside_a_step_is_its_own_job(self) -> None:
        self.launch(*STEP, "SLURM_PROCID=3", "FLUX_TASK_RANK=1", "FLUX_JOB_SIZE=3", "FLUX_JOB_ID=f1", "env", "-u",
                    "SLURM_JOB_ID", MPIEXEC, "-n", "2", *EXEC, "true")
        self.assertEqual((self.files(), len(self.rows("true.census", "rank"))), (["true.census"], 2))

    @needs_hydra
    def test_a_lone_command_that_inherited_a_step_has_its_profile_every_time(self) -> None:
        for command in [program()], ["--exact", "date"], ["--exact", "date"]:
            result = self.launch(*STEP, "SLURM_PROCID=2", *EXEC, "-o", "job.census", *command)
            self.assertRegex(result.stderr, r"(?s)ran on 1 rank.*Wrote job\.census")
            self.assertEqual([row["name"] for row in self.rows("job.census", "rank")], ["0"])

    @needs_hydra
    def test_run_warns_once_if_its_mpi_does_not_know_the_launcher(self) -> None:
        write = 'echo "main = return ()" >Main.hs; '
        ranks = 'for rank in 0 1 2; do OMPI_COMM_WORLD_SIZE=3 OMPI_COMM_WORLD_RANK=$rank "$0" run Main.hs; done'
        warning = "each rank runs as a job of its own"
        self.assertEqual(self.launch("sh", "-c", write + ranks, MPICENSUS).stderr.count(warning), 1)
        self.assertNotIn(warning, self.launch(MPIEXEC, "-n", "2", MPICENSUS, "run", "Main.hs").stderr)

    def test_the_commands_of_a_script_are_jobs_of_their_own(self) -> None:
        self.launch(MPIEXEC, "-n", "2", "sh", "-c", '"$0" exec sleep 1 & "$0" exec true; wait', MPICENSUS)
        self.assertEqual(self.files(), ["sleep.census", "true.census"])
        self.assertEqual([len(self.rows(name, "rank")) for name in self.files()], [2, 2])

    def test_a_rank_that_starts_after_the_others_have_ended_completes_the_profile(self) -> None:
        for rank in "10":
            self.launch(*STEP, "SLURM_STEP_NUM_TASKS=2", f"SLURM_PROCID={rank}", *EXEC, "-o", "job.census", "true")
        self.assertEqual((self.files(), len(self.rows("job.census", "rank"))), (["job.census"], 2))


class TwoPrograms(LaunchCase):
    hosts: list[str] = []

    def launch_both(self, *words: str, status: int = 0, programs: tuple[str | Path, ...] = ()) -> Run:
        first, second = ([*EXEC, "--hang-timeout", "2", path, *words]
                         for path in programs or (program(), program("air")))
        return self.launch(MPIEXEC, *self.hosts, "-n", "1", *first, ":", "-n", "1", *second, status=status)

    def check_one_profile(self, mode: str, status: int) -> None:
        result = self.launch_both(mode, status=status)
        self.assertEqual(re.findall(r"(\w+) ran on (\d+)", result.stderr), [("ocean", "2")], result.stderr)
        self.assertNotIn("not heard from", result.stderr)
        self.assertEqual((self.files(), self.mebibytes_in("ocean.census")), (["ocean.census"], 3))

    def test_that_end_well(self) -> None:
        self.check_one_profile("", 0)

    def test_that_hang(self) -> None:
        self.check_one_profile("deadlock", 70)

    def test_of_which_the_second_fails(self) -> None:
        self.check_one_profile("crash", 134)

    def test_with_no_mpi(self) -> None:
        self.launch_both(programs=("true", "date"))
        self.assertEqual((self.files(), len(self.rows("true.census", "rank"))), (["true.census"], 2))


@needs_hydra
class TwoProgramsOnTwoHosts(TwoPrograms):
    hosts = TWO_HOSTS


class Spawning(LaunchCase):
    def test_a_spawned_job_keeps_clear_of_its_parents_profile(self) -> None:
        if run(MPIEXEC, "-n", "1", program(), "spawn", program(), seconds=30).returncode != 0:
            self.skipTest("this MPI cannot spawn")
        self.launch(MPIEXEC, "-n", "1", *EXEC, program(), "spawn", *EXEC, program())
        parent, spawned = self.files()
        self.assertRegex(spawned, r"\Aocean\.spawn-\d+\.census\Z")
        self.assertEqual((self.mebibytes_in(parent), self.mebibytes_in(spawned)), (1, 32))


class Finalising(LaunchCase):
    def test_a_late_rank_merges_through_the_journal(self) -> None:
        result = self.launch(MPIEXEC, "-n", "2", *EXEC, program(), "late")
        self.assertEqual((result.stderr.count("Wrote"), result.stderr.count("warning")), (1, 0), result.stderr)
        self.assertEqual((self.files(), self.mebibytes_in("ocean.census")), (["ocean.census"], 3))

    def test_a_rank_that_is_not_under_exec_costs_one_warning(self) -> None:
        result = self.launch(MPIEXEC, "-n", "1", program(), ":", "-n", "2", *EXEC, program())
        self.assertEqual(result.stderr.count("warning: the profile lacks rank 0,"), 1, result.stderr)
        self.assertEqual((self.files(), self.mebibytes_in("ocean.census")), (["ocean.census"], 5))

    @needs_hydra
    def test_hosts_that_are_one_machine_need_no_journal(self) -> None:
        self.write("ocean.census.parts", "in the way")
        self.launch(MPIEXEC, *TWO_HOSTS, "-n", "2", *EXEC, program())
        self.assertEqual(self.mebibytes_in("ocean.census"), 3)

    @unittest.skipUnless(os.geteuid() == 0, "only root can act as another user")
    def test_another_user_who_fills_the_backlogs_changes_nothing(self) -> None:
        # A merge of the journal would come only after the command has ended.
        command = [*EXEC, "-o", "job.census", "sh", "-c", 'sleep 1; "$0" slow && test -e job.census', program()]
        job = self.enterContext(LiveJob(command, self.folder, 2))
        flooded: set[str] = set()
        while job.launcher.poll() is None:
            for name in supervisor_sockets(self.folder) - flooded:
                flooded.add(name)
                flood = self.enterContext(subprocess.Popen([sys.executable, "-c", FLOOD, name]))
                self.addCleanup(flood.kill)
            time.sleep(0.1)
        self.assertTrue(any("/vote/" in name for name in flooded), flooded)
        self.assertEqual((job.status(), self.mebibytes_in("job.census")), (0, 3), job.stderr)

    @needs_hydra
    def test_leaving_without_it_is_a_failure_only_if_others_had_to_be_stopped(self) -> None:
        for hosts in [], TWO_HOSTS:
            for mode, status in ("all-leave", 0), ("one-leaves", 1):
                result = self.launch(MPIEXEC, *hosts, "-n", "2", *EXEC, program(), mode, status=status)
                self.assertIn("without calling MPI_Finalize", result.stderr)
