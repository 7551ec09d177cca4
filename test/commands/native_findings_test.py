"""What the summary of a native job finds in real runs. The rules' edges are in test/unit/report."""
import re

from exec_case import COMPILERS, ExecCase, built, line_of
from harness import mpi_compiler

COMPILERS["faults.c"] = mpi_compiler("mpicc")


class FaultCase(ExecCase):
    def summary(self, fault: str, ranks: int = 2, status: int = 0) -> str:
        program = built("faults.c", "-O0", "-I" + self.mpicensus("--include-dir").stdout.strip())
        job = self.execute(program, fault, ranks=ranks)
        self.assertEqual(job.returncode, status, job.stderr)
        return job.stderr


def place(text: str) -> str:
    return re.escape(f"({line_of('faults.c', text)})")


class Findings(FaultCase):
    def only_finding(self, fault: str, ranks: int = 2, status: int = 0) -> str:
        summary = self.summary(fault, ranks, status)
        found = re.findall(r"^  \d\. .*(?:\n     .*)*", summary, re.M)
        self.assertEqual(len(found), 1, summary)
        return found[0]

    def test_a_healthy_job_has_none_and_leads_with_what_is_resident(self):
        summary = self.summary("none")
        self.assertNotRegex(summary, r"(?m)^  1\. ")
        self.assertRegex(summary, r"Made by +static coefficients: 40\.\d MB")
        self.assertRegex(summary, r"Phases +peak in .*solve")
        self.assertRegex(summary, r"Never freed +40\.\d MB over all ranks.* make_field")
        self.assertLessEqual(len(summary.splitlines()), 30)

    def test_datatypes_that_are_never_freed(self):
        self.assertRegex(self.only_finding("types"),
                         "5,000 datatypes made by describe_rows " + place("MPI_Type_contiguous"))

    def test_fragmentation(self):
        self.assertRegex(self.only_finding("holes", ranks=1), "allocator keeps.*parse_records " + place("malloc(3000)"))

    def test_a_failed_allocation(self):
        self.assertRegex(self.only_finding("size", ranks=1, status=4),
                         r"(?s)make_field " + place("the field") + r" was refused at least .*negative")

    def test_a_leak_below_the_peak(self):
        self.assertRegex(self.only_finding("leak", ranks=1), "keep_history .* grows steadily.*never freed")

    def test_unexpected_messages(self):
        self.assertRegex(self.only_finding("flood"),
                         "on rank 0 for unexpected messages.*receive_the_last_first " + place("index == 0"))

    def test_a_rank_that_sleeps_while_the_other_waits(self):
        self.assertRegex(self.only_finding("asleep"),
                         r"(?s)waits for rank 0, which is blocked for .*MPI_Barrier, at main " + place("after a sleep")
                         + ".* is in main " + place("sleep(2)"))

    def test_a_straggler(self):
        self.assertRegex(self.only_finding("late"),
                         r"(?s)waits for rank 1,.*MPI_Barrier, at solve " + place("after a step") + ".* is in smooth ")
