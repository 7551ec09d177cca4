"""Which jobs --hang-timeout ends, and what their ranks are found to be waiting for."""
from exec_case import COMPILERS, built
from harness import BUILD, mpi_compiler, run
from mpi_calls_test import CallsCase

NEEDS_IDLE_CORES = True
COMPILERS["mpi_hangs.c"] = mpi_compiler("mpicc")


class HangCase(CallsCase):
    def job(self, *words: str, ranks: int = 1):
        return run(BUILD / "mpicensus", "exec", "-o", "job.census", "--hang-timeout", "1",
                   built("mpi_hangs.c", "-fopenmp"), *words, folder=self.folder, ranks=ranks, seconds=40)

    def report_of_hang(self, *words: str, ranks: int = 1) -> str:
        result = self.job(*words, ranks=ranks)
        self.assertNotIn(result.returncode, (0, 124), result.stderr)
        self.assertIn("blocked in", result.stderr)
        return result.stderr


class Polling(HangCase):
    def test_a_loop_that_only_polls_is_a_hang(self):
        for variant in ("probe", "test", "sleep", "yield"):
            with self.subTest(variant):
                report = self.report_of_hang("poll", variant)
                self.assertIn("poll_inbox", report)
                self.assertIn("a message from rank 0 with tag 5 on MPI_COMM_WORLD", report)

    def test_work_between_polls_is_none(self):
        for variant in ("fine", "coarse", "bursts", "sleep", "stops"):
            with self.subTest(variant):
                result = self.job("work", variant)
                self.assertEqual(result.returncode, 0, result.stderr)


class Waits(HangCase):
    def test_spinning_openmp_threads_do_not_hide_a_deadlock(self):
        self.set_environment(OMP_WAIT_POLICY="active", GOMP_SPINCOUNT="infinite")
        self.assertIn("MPI_Recv", self.report_of_hang("openmp"))

    def test_the_time_of_a_call_that_never_ends_counts(self):
        self.report_of_hang("tag", ranks=3)
        self.assertGreater(self.by_function("mpi", r"MPI_\w+")["MPI_Ssend"], 0.9e9)

    def test_peers_are_ranks_of_the_world_and_a_wildcard_counts_what_it_matched(self):
        report = self.report_of_hang("tag", ranks=3)
        self.assertIn("rank 0 waits in MPI_Wait for a message from rank 2 with tag 7 on reversed", report)
        self.assertIn("rank 2 sent rank 0 a message with tag 8 on reversed, which no receive matches", report)
        self.assertNotIn("sent rank 0 a message with tag 7", report)

    def test_a_send_that_has_been_repeated_shows_its_present_arguments(self):
        self.assertIn("rank 0 waits in MPI_Send for rank 1 to receive a message with tag 7",
                      self.report_of_hang("last", ranks=2))
        self.assertEqual(self.by_function("calls", r"MPI_\w+"), {"MPI_Send": 301, "MPI_Recv": 301})

    def test_a_crash_inside_a_call_names_the_call_once(self):
        log = self.job("last", "crash", ranks=2).stderr
        self.assertRegex(log, r"\n  MPI_Send\n  spoil_the_last_send ")
        self.assertNotIn("MPI_Send\n  MPI_Send\n", log)

    def test_the_members_of_a_derived_communicator_agree_on_its_collectives(self):
        self.assertIn("rank 1 has not called MPI_Iallreduce on odd, which rank 3 has",
                      self.report_of_hang("skip", ranks=4))
