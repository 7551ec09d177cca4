"""The signal handlers neither allocate nor lock."""
import re
import tempfile
import unittest
from pathlib import Path

from harness import BUILD, Run, run

FOLDER = Path("src/supervisor/signal_safe")

# POSIX lists these as safe in a handler.
SAFE = {"close", "getpid", "memcpy", "memset", "pause", "raise", "sigaction", "sigaddset", "siglongjmp", "socket",
        "strnlen"}
# These are a system call or a few instructions each, and the probe covers the unwinder.
ALSO_SAFE = {"syscall", "sigaltstack", "__errno_location", "__sigsetjmp",
             "_Unwind_Backtrace", "_Unwind_GetIPInfo"}
# What a compiler adds, for hardening and for its unwinding tables.
CHECKS = {"__stack_chk_fail", "__longjmp_chk", "__memcpy_chk", "_GLOBAL_OFFSET_TABLE_",
          "__gxx_personality_v0"}


def symbols(kind: str) -> set[str]:
    listing = run("nm", "--format=just-symbols", kind, *(BUILD / FOLDER).glob("*.o"))
    assert listing.returncode == 0, listing.stderr
    return set(listing.stdout.split())


class SignalSafety(unittest.TestCase):
    def probe(self, deed: str) -> Run:
        unwinder = re.search(r"=> (\S*libgcc_s\S*)", run("ldd", BUILD / "probe-handlers").stdout)[1]
        if "_dl_find_object" not in run("nm", "--dynamic", unwinder).stdout:
            self.skipTest(f"{unwinder} was built for glibc before 2.35, and takes the loader's lock")
        with tempfile.TemporaryDirectory() as folder:
            return run(BUILD / "probe-handlers", deed, folder=Path(folder))

    def test_the_handlers_call_only_what_is_known_to_be_safe(self) -> None:
        called = symbols("--undefined-only") - symbols("--defined-only")
        self.assertIn("_Unwind_Backtrace", called)
        self.assertEqual(called - SAFE - ALSO_SAFE - CHECKS, set())

    def test_the_probe_notices_an_allocation(self) -> None:
        self.assertEqual(self.probe("allocate").returncode, 99)

    def test_termination(self) -> None:
        self.assertEqual(self.probe("terminate").returncode, 143)

    def check_crash(self, deed: str, status: int, report: str) -> None:
        outcome = self.probe(deed)
        self.assertEqual(outcome.returncode, status, outcome.stderr)
        self.assertRegex(outcome.stderr, report)

    def test_a_call_through_a_null_pointer_still_has_its_callers(self) -> None:
        self.check_crash("null", 139, r"at address 0x0\n.*\n.*call_through_null \(.*handlers_probe.cpp:\d+\)\n  main ")

    def test_a_stack_overflow_is_unwound_to_its_end(self) -> None:
        self.check_crash("overflow", 139, r"(?s)stack overflow\n.*recurse_for_ever [^\n]*\[\d{5,} times\]\n  main ")

    def test_a_smashed_stack_is_shown_as_far_as_it_goes(self) -> None:
        self.check_crash("smash", 134, r"\(SIGABRT\)\n.*\n  abort .*\n.*abort_on_smashed_stack")
