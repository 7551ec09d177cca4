"""Every backtrace back end, and what a failed assertion does to a job."""
import re
import signal
import unittest
from pathlib import Path

from harness import BUILD, SOURCE, run

PROBE_SOURCE = SOURCE / "test/unit/mpl/probe/probe.cpp"
UNWINDERS = ["libbacktrace", "libunwind", "glibc"]


def line_marked(comment: str) -> int:
    lines = PROBE_SOURCE.read_text().splitlines()
    return next(number for number, line in enumerate(lines, 1) if line.endswith(comment))


class ProbeTest(unittest.TestCase):
    def probe(self, back_end: str) -> Path:
        if back_end != "none" and not (BUILD / f"probe-{back_end}").exists():
            self.skipTest(f"configure did not find {back_end}")
        return BUILD / f"probe-{back_end}"

    def trace(self, back_end: str, shape: str) -> str:
        outcome = run(self.probe(back_end), shape)
        self.assertEqual(outcome.returncode, 0, outcome.stderr)
        return outcome.stdout


class Backtraces(ProbeTest):
    def test_start_at_the_caller_and_are_demangled(self) -> None:
        for back_end in UNWINDERS:
            with self.subTest(back_end):
                trace = self.trace(back_end, "inlined")
                self.assertIn("  #0 double probe::outer_step<double>(double) ", trace)
                self.assertIn("  #1 main ", trace)

    def test_work_from_c_and_leave_its_names_alone(self) -> None:
        for back_end in UNWINDERS:
            with self.subTest(back_end):
                self.assertRegex(self.trace(back_end, "c"), r"^  #0 f (at|in) .*\n  #1 main ")

    def test_show_every_frame_of_a_deep_stack(self) -> None:
        for back_end in UNWINDERS:
            with self.subTest(back_end):
                trace = self.trace(back_end, "distinct")
                frames = re.findall(r"#(\d+) void probe::distinct_frames<(\d+)>", trace)
                self.assertEqual(frames, [(str(depth), str(depth)) for depth in range(301)])
                self.assertIn("  #301 main ", trace)

    def test_count_the_frames_of_a_recursion(self) -> None:
        for back_end in UNWINDERS:
            with self.subTest(back_end):
                self.assertRegex(self.trace(back_end, "recursive"),
                                 r"^  #0 probe::ping\(int\) .*\n  #1 probe::pong\(int\) .*\n"
                                 r"  #2 probe::ping\(int\) .*\n  #3 to #50000 repeat #1 to #2\n  #50001 main ")

    def test_libbacktrace_gives_lines_and_inlined_frames(self) -> None:
        inner, outer = self.trace("libbacktrace", "inlined").splitlines()[:2]
        self.assertRegex(inner, rf"#0 .*inlined_step.* at .*/probe.cpp:{line_marked('The inlined call.')} \(inlined\)$")
        self.assertRegex(outer, rf"#0 .*outer_step.* at .*/probe.cpp:{line_marked('The outer call.')}$")

    def test_the_others_give_an_offset_for_addr2line(self) -> None:
        for back_end in ["libunwind", "glibc"]:
            with self.subTest(back_end):
                module, offset = re.findall(r"#0 .* in (.*)\+(0x\w+)", self.trace(back_end, "inlined"))[0]
                place = run("addr2line", "-e", module, offset).stdout
                self.assertIn(f"probe.cpp:{line_marked('The inlined call.')}", place)

    def test_no_back_end_says_so(self) -> None:
        self.assertEqual(self.trace("none", "inlined"), "no backtrace available\n")


class Failures(ProbeTest):
    def test_an_assertion_on_one_rank_is_printed_once_and_ends_the_job(self) -> None:
        outcome = run(self.probe("libbacktrace"), "assertion", ranks=4)
        self.assertNotIn(outcome.returncode, [0, 124])
        self.assertEqual(outcome.stderr.count("Assertion failed"), 1)
        line = line_marked("The assertion.")
        self.assertRegex(outcome.stderr,
                         rf"Assertion failed in file \S*probe.cpp at line {line}: rank \+ 1 < size\n"
                         r"Backtrace of rank 3 of 4 .*\n"
                         rf"  #0 probe::fail_on_last_rank\(\) at .*probe.cpp:{line}\n  #1 main ")

    def test_a_broken_invariant_dies_by_signal_with_any_back_end(self) -> None:
        for back_end in [*UNWINDERS, "none"]:
            with self.subTest(back_end):
                outcome = run(self.probe(back_end), "unheard of")
                self.assertEqual(outcome.returncode, -signal.SIGABRT)
                self.assertRegex(outcome.stderr, r"^Broken invariant: no such shape\nBacktrace of rank 0 of 1 .*\n"
                                                 r"(  #0 main |no backtrace available)")
