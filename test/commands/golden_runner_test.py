"""The golden runner fails for each way in which a run can differ from its case."""
import json
import sys
import tempfile
import unittest
from pathlib import Path

from harness import SOURCE, Run, run

PROFILE = {
    "cost_centres": [{"id": 1, "module": "Main", "label": "main", "is_caf": False},
                     {"id": 2, "module": "Main", "label": "step", "is_caf": False}],
    "profile": {"id": 1, "entries": 1, "children": [{"id": 2, "entries": 3, "children": []}]},
}
STAND_IN = f"#!/bin/sh\ncat\necho \"$*\" >&2\necho '{json.dumps(PROFILE)}' >Main.prof\nexit 3\n"
RIGHT = {"Main.hs": "", "stdin": "text\n", "stdout": "text\n", "status": "3\n", "flags": "-cpp\n", "args": "last\n",
         "stderr": "-cpp Main.hs\n-RTS last\n", "entries": "1 Main.main\n3 Main.step\n",
         "stacks": "1 main\n3 main;step\n"}


def run_case(files: dict[str, str], *options: str) -> Run:
    with tempfile.TemporaryDirectory() as scratch:
        binary, case = Path(scratch, "stand-in"), Path(scratch, "topic", "case")
        binary.write_text(STAND_IN)
        binary.chmod(0o755)
        case.mkdir(parents=True)
        for name, text in files.items():
            (case / name).write_text(text)
        return run(sys.executable, SOURCE / "test/run-programs", "--binary", binary, "--cases", scratch, *options)


class GoldenRunner(unittest.TestCase):
    def assert_fails(self, outcome: Run, message: str) -> None:
        self.assertEqual(outcome.returncode, 1)
        self.assertIn(message, outcome.stdout + outcome.stderr)

    def test_passes_a_right_run_in_every_way(self) -> None:
        outcome = run_case(RIGHT)
        self.assertEqual((outcome.returncode, outcome.stdout), (0, "programs: 4 passed, 0 failed\n"))

    def test_fails_on_each_difference(self) -> None:
        for name, text, message in [("stdout", "text", "stdout differs"),
                                    ("status", "0", "exit status 3, not 0"),
                                    ("stderr", "-O0", "stderr lacks: -O0"),
                                    ("entries", "1 Main.main\n", "Main.step was entered 3 times, not 0"),
                                    ("stacks", "1 main\n3 step\n", "step was entered 0 times, not 3")]:
            with self.subTest(name):
                self.assert_fails(run_case(RIGHT | {name: text}), message)

    def test_refuses_a_case_that_expects_nothing(self) -> None:
        self.assert_fails(run_case({"Main.hs": "", "status": "3"}), "expects nothing")

    def test_fails_when_no_case_matches(self) -> None:
        self.assert_fails(run_case(RIGHT, "absent"), "no case")
