"""Random well-typed programs give the same output, entries and stacks however they are compiled and run.

MC_SEEDS=FIRST:LAST tries other seeds.
"""
import json
import os
import shutil
import tempfile
import unittest
from collections import Counter
from pathlib import Path

from harness import BUILD, run
from well_typed.programs import CALLS_PER_FUNCTION, FUNCTIONS_PER_LAYER, LAYERS, program

FIRST_SEED, LAST_SEED = map(int, os.environ.get("MC_SEEDS", "1:30").split(":"))
REFERENCE = ["-O0", "--no-jit"]
OTHERS = [["-O0"], ["--no-jit", "-dcore-lint"], []]
COST_CENTRE_MODES = ["-fprof-auto", "-fprof-auto", "-fprof-auto-top", "-fno-prof-auto"]


def entries_by_stack(profile: Path) -> Counter[str]:
    report = json.loads(profile.read_text())
    names = {centre["id"]: f"{centre['module']}.{centre['label']}" for centre in report["cost_centres"]}
    entries: Counter[str] = Counter()
    pending = [(report["profile"], "")]
    while pending:
        node, path = pending.pop()
        path += " " + names[node["id"]]
        entries[path] += node["entries"]
        pending += [(child, path) for child in node["children"]]
    return +entries


class Engines(unittest.TestCase):
    maxDiff = 3000

    def observe(self, folder: Path, flags: list[str]) -> tuple[str, Counter[str]]:
        done = run(BUILD / "mpicensus", "run", *flags, "Main.hs", "+RTS", "-pj", "-A8k", folder=folder)
        self.assertEqual(done.returncode, 0, f"{flags}: {done.stderr[:2000]}")
        return done.stdout, entries_by_stack(folder / "Main.prof")

    def test_agree_on_random_programs(self) -> None:
        for seed in range(FIRST_SEED, LAST_SEED + 1):
            with self.subTest(seed=seed), tempfile.TemporaryDirectory() as scratch:
                folder = Path(scratch)
                shutil.copy(Path(__file__).parent / "well_typed" / "Support.hs", folder)
                (folder / "Main.hs").write_text(program(seed))
                mode = COST_CENTRE_MODES[seed % len(COST_CENTRE_MODES)]
                output, entries = self.observe(folder, [mode, *REFERENCE])
                self.assertEqual(output.count("\n"), LAYERS * FUNCTIONS_PER_LAYER * CALLS_PER_FUNCTION)
                for flags in OTHERS:
                    other_output, other_entries = self.observe(folder, [mode, *flags])
                    self.assertEqual(other_output, output, flags)
                    self.assertFalse(other_entries.items() ^ entries.items(), flags)
