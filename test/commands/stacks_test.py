"""Stacks tell the truth: an edge A;B means that code written in A applied B or contains it."""
import itertools
import json
import os
from collections import Counter

from profile_case import HERE, ProfileCase
from stack_rules.evaluator import MODES, Evaluator
from stack_rules.generator import Generator

PROGRAM_COUNT = int(os.environ.get("MC_STACK_PROGRAMS", "6"))
LEVELS = ("-O0", "-O")


class StackCase(ProfileCase):
    def profile(self, source, *flags):
        """What it prints, and the entries of every stack that had any cost."""
        self.write("Main.hs", source)
        job = self.mpicensus("run", *flags, "Main.hs", "+RTS", "-pj")
        self.assertEqual(job.returncode, 0, job.stderr)
        report = json.loads(self.text_of("Main.prof"))
        centres = {centre["id"]: centre for centre in report["cost_centres"]}
        entries = Counter()
        pending = [(report["profile"], ())]
        while pending:
            node, path = pending.pop()
            if centres[node["id"]]["module"] == "Main" and not centres[node["id"]]["is_caf"]:
                path = (*path, centres[node["id"]]["label"])
                entries[";".join(path)] += node["entries"]
            pending += [(child, path) for child in node["children"]]
        return job.stdout, entries


def edges_of(stacks):
    return {edge for stack in stacks for edge in itertools.pairwise(stack.split(";"))}


class GeneratedPrograms(StackCase):
    def test_stacks_are_those_of_the_reference_evaluator(self):
        for seed, mode in itertools.product(range(PROGRAM_COUNT), MODES):
            program = Generator(seed).program(size=25)
            reference = Evaluator(mode)
            results = reference.run(program)
            for level in LEVELS:
                with self.subTest(seed=seed, mode=mode, level=level):
                    output, entries = self.profile(str(program), mode, level)
                    self.assertEqual(json.loads(output), results)
                    self.assertEqual(dict(+entries), dict(+reference.entries))
                    if mode != "-fno-prof-auto":  # There most code is written in no cost centre at all.
                        self.assertLessEqual(edges_of(entries), reference.true_edges)


class KnownFalseEdges(StackCase):
    def each_profile(self, name):
        for mode, level in itertools.product(MODES, LEVELS):
            with self.subTest(mode=mode, level=level):
                yield mode, self.profile((HERE / "programs" / name).read_text(), mode, level)[1]

    def test_a_leaf_parser_is_never_above_its_caller(self):
        for mode, entries in self.each_profile("Inverted.hs"):
            self.assertEqual([stack for stack in entries if "number;" in stack], [])
            self.assertEqual(any(stack.endswith(";number") for stack in entries), mode != "-fno-prof-auto")

    def test_no_birth_stack_is_replayed_and_a_handler_is_below_its_catch(self):
        for mode, entries in self.each_profile("FalseEdges.hs"):
            self.assertEqual({edge for edge in edges_of(entries) if edge[0] in ("leaf", "boom")}, set())
            if mode != "-fno-prof-auto":
                self.assertLessEqual({("outer", "leaf"), ("guarded", "handler")}, edges_of(entries))

    def test_cost_centres_keep_nothing_alive(self):
        for _ in self.each_profile("ObserverLeak.hs"):
            self.assertLess(int(self.rows("Main.census", "rank")[0]["max"]), 1_000_000)
