"""Jobs with only TCP between their ranks."""
import os
import re
import shutil
import signal
import time
from pathlib import Path

from exec_case import MIB, built
from harness import BUILD, SOURCE, is_hydra, run
from live_job import TCP_ONLY, LiveJob, processes_in, wait_until
from profile_case import ProfileCase


def status_field(process, name):
    return re.search(rf"^{name}:\s*(\S+)", Path(f"/proc/{process}/status").read_text(), re.M)[1]


def is_reporting_a_failure(rank):
    """Only then does a rank's main thread block every signal."""
    return int(status_field(rank, "SigBlk"), 16) >> (signal.SIGSEGV - 1) & 1


class Loopback(ProfileCase):
    def kill_rank_2_unnoticed(self, job):
        """Holds its supervisor for up to 2 s, and says whether a peer had an error from MPI meanwhile."""
        peers = job.processes()
        victim = peers.pop(2)
        supervisor = int(status_field(victim, "PPid"))
        self.assertIn(supervisor, processes_in(self.folder))
        time.sleep(0.2)  # For the ranks to connect to each other.
        self.assertFalse(any(map(is_reporting_a_failure, peers.values())))
        os.kill(supervisor, signal.SIGSTOP)
        wait_until(lambda: status_field(supervisor, "State") == "T", "the supervisor did not stop")
        os.kill(victim, signal.SIGKILL)
        try:
            wait_until(lambda: any(map(is_reporting_a_failure, peers.values())), "no peer had an error", seconds=2)
            return True
        except TimeoutError:
            return False
        finally:
            os.kill(supervisor, signal.SIGCONT)

    def test_a_killed_rank_is_blamed_though_its_peers_meet_errors_first(self):
        """MPI does not always notice the death, so jobs are run until it does. Each must blame the killed rank."""
        if not is_hydra():
            self.skipTest("only MPICH is known to give the peers of a dead rank an error")
        command = [*TCP_ONLY, BUILD / "mpicensus", "run", SOURCE / "bench/victims/Ring.hs"]
        for _ in range(20):
            with LiveJob(command, self.folder, ranks=4) as job:
                peer_had_error = self.kill_rank_2_unnoticed(job)
                self.assertEqual(job.status(), 137, job.stderr)
                report = job.stderr
            self.assertRegex(report, r"(?s)rank 2 failed on .*SIGKILL.*ranks 0-1,3:.*Main\.main.* ran on 4 ranks")
            self.assertEqual(report.count("failed on"), 1, report)
            if peer_had_error:
                self.assertRegex(report, r"ranks? [013,-]+: had an error from MPI")
                return
        self.fail("in no job did a peer have an error from MPI")

    def test_no_rank_finalises_while_another_is_still_in_the_reduce(self):
        """MPICH over UCX's TCP would then hang, in most runs."""
        self.write("Done.hs", 'main = putStrLn "done"')
        for words, output in [(("exec", built("job.cpp")), "done\n"), (("run", "Done.hs"), "done\ndone\n")] * 2:
            job = run(*TCP_ONLY, BUILD / "mpicensus", *words, folder=self.folder, ranks=2)
            self.assertEqual((job.returncode, job.stdout), (0, output), job.stderr)


class TwoNamespaces(ProfileCase):
    def ip(self, *words):
        done = run("ip", *words)
        if done.returncode != 0:
            self.skipTest(f"this system gives no network namespaces: {done.stderr}")
        return done.stdout

    def setUp(self):
        super().setUp()
        if os.geteuid() != 0:
            self.skipTest("network namespaces need root")
        if not is_hydra():
            self.skipTest("Open MPI's ranks reach their launcher over the network")
        self.prefix = f"mpicensus-{os.getpid()}-"
        spaces = [self.prefix + side for side in "01"]
        for space in spaces:
            self.ip("netns", "add", space)
            self.addCleanup(run, "ip", "netns", "delete", space)
        self.ip("link", "add", "wire", "netns", spaces[0], "type", "veth", "peer", "wire", "netns", spaces[1])
        for side, space in enumerate(spaces):
            self.ip("-n", space, "address", "add", f"192.0.2.{side + 1}/24", "dev", "wire")
            self.ip("-n", space, "link", "set", "wire", "up")
            self.ip("-n", space, "link", "set", "lo", "up")
        wait_until(lambda: all("state UP" in self.ip("-n", space, "link", "show", "wire") for space in spaces),
                   "the link did not come up")

    def bytes_received(self):
        counter = Path("/sys/class/net/wire/statistics/rx_bytes")
        return int(self.ip("netns", "exec", self.prefix + "1", "cat", counter))

    def test_sparks_and_the_merge_cross_the_wire(self):
        alone = self.run_program("Sparks.hs", "5000", "1")
        self.set_environment(UCX_TLS="tcp,self", UCX_NET_DEVICES="wire", MPIR_CVAR_NOLOCAL="1", FI_PROVIDER="tcp")
        enter = f'exec ip netns exec {self.prefix}$((PMI_RANK % 2)) "$@"'
        job = run("sh", "-c", enter, "sh", BUILD / "mpicensus", "run", "--share-sparks", "Sparks.hs", "5000", "1",
                  "+RTS", "-s", folder=self.folder, ranks=2)
        self.assertEqual((job.returncode, job.stdout), (0, alone.stdout), job.stderr)
        self.assertRegex(job.stderr, r"(?s) [1-9][\d,]* stolen.*\(0 with weight outstanding")
        self.assertEqual(len(self.rows("Sparks.census", "rank")), 2)
        self.assertGreater(self.bytes_received(), 10_000)

    def execute_apart(self, *prelude, wrapper=()):
        """Two ranks that share no socket names, each in its folder after `prelude`."""
        self.set_environment(UCX_TLS="tcp,self", UCX_NET_DEVICES="wire", MPIR_CVAR_NOLOCAL="1", FI_PROVIDER="tcp")
        enter = "; ".join([*prelude, f'MPI_LOCALNRANKS=1 exec ip netns exec {self.prefix}$PMI_RANK "$@"'])
        job = run("sh", "-c", enter, "sh", BUILD / "mpicensus", "exec", "-o", "job.census", *wrapper,
                  built("job.cpp"), folder=self.folder, ranks=2)
        self.assertEqual((job.returncode, job.stdout), (0, "done\n"), job.stderr)
        return job

    def mesh_bytes(self, profile):
        return next(int(row["sum"]) for row in self.rows(profile, "function") if row["name"] == "build_mesh")

    def test_machines_agree_on_the_reduce_through_their_folder(self):
        # A merge of the journal would come only after the command has ended.
        job = self.execute_apart(wrapper=("sh", "-c", '"$0" && test -e job.census'))
        self.assertNotIn("warning", job.stderr)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["job.census"])
        self.assertEqual(self.mesh_bytes("job.census"), 14 * MIB)

    def test_machines_with_no_shared_folder_say_how_to_merge(self):
        job = self.execute_apart("mkdir $PMI_RANK", "cd $PMI_RANK")
        [command] = set(re.findall(r"and run: mpicensus (.*)", job.stderr))
        for rank in "01":
            shutil.copytree(self.folder / rank / "job.census.parts", self.folder / "job.census.parts",
                            dirs_exist_ok=True)
        self.assertEqual(self.mpicensus(*command.split()).returncode, 0)
        self.assertEqual(self.mesh_bytes("job.census"), 14 * MIB)
