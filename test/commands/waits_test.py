"""Generated message patterns, run as real jobs. test/unit/supervisor/waits_test.cpp checks more against a model."""
import random
import re
from dataclasses import dataclass

from exec_case import COMPILERS, ExecCase, built
from harness import mpi_compiler

NEEDS_IDLE_CORES = True
COMPILERS["patterns.c"] = mpi_compiler("mpicc")
NAMES = ["MPI_COMM_WORLD", "copy"]


@dataclass
class Step:
    action: str
    peer: int = 0
    tag: int = 0
    communicator: int = 0


def sound_pattern(seed: int) -> list[list[Step]]:
    """In each round, which has its own tag, every rank sends to one and receives from one."""
    chance = random.Random(seed)
    size = 3 + seed % 2
    ranks: list[list[Step]] = [[] for _ in range(size)]
    for tag in range(4):
        ring, communicator = chance.sample(range(size), size), chance.randrange(2)
        for place, rank in enumerate(ring):
            send = Step(chance.choice(["send", "ssend"]), ring[(place + 1) % size], tag, communicator)
            ranks[rank] += [Step("receive", ring[place - 1], tag, communicator), send, Step("wait")]
    return [[*steps, Step("barrier")] for steps in ranks]


class Patterns(ExecCase):
    def explanation(self, ranks: list[list[Step]], timeout: str = "1") -> list[str]:
        for rank, steps in enumerate(ranks):
            self.write(f"pattern.{rank}", "".join(f"{s.action} {s.peer} {s.tag} {s.communicator}\n" for s in steps))
        log = self.execute("--hang-timeout", timeout, built("patterns.c"), ranks=len(ranks)).stderr
        self.assertIn(f"ran on {len(ranks)} ranks", log)
        parts = re.findall(r"Who waits for whom:\n((?:  .*\n)+)", log)
        return [line.strip() for part in parts for line in part.splitlines()]

    def test_a_sound_pattern_has_nothing_to_explain(self):
        self.assertEqual(self.explanation(sound_pattern(0), timeout="60"), [])

    def test_a_wrong_tag_or_communicator_comes_first(self):
        for seed in 1, 2, 3, 4:
            with self.subTest(seed):
                ranks = sound_pattern(seed)
                culprit = seed % len(ranks)
                send = random.Random(seed).choice([step for step in ranks[culprit] if step.action.endswith("send")])
                wanted = f"a message from rank {culprit} with tag {send.tag} on {NAMES[send.communicator]}"
                if seed < 3:
                    send.tag = 99
                else:
                    send.communicator ^= 1
                lines = self.explanation(ranks)
                self.assertEqual(lines[0], f"rank {culprit} sent rank {send.peer} a message with tag {send.tag} on "
                                           f"{NAMES[send.communicator]}, which no receive matches", lines)
                self.assertIn(f"rank {send.peer} waits in MPI_Waitall for {wanted}", "\n".join(lines))

    def test_a_ring_of_receives_is_a_cycle(self):
        ranks = [[steps[0], Step("wait"), *steps[1:]] for steps in sound_pattern(6)]
        self.assertEqual(self.explanation(ranks)[0], "ranks 0-2 wait for each other in a cycle: a deadlock")

    def test_a_rank_that_skips_the_last_collective_is_named(self):
        ranks = sound_pattern(8)
        ranks[1].pop()
        lines = self.explanation(ranks)
        self.assertRegex(lines[0], "rank 1 (is in MPI_Finalize|has finished)")
        self.assertIn("ranks 0,2 wait in MPI_Barrier on MPI_COMM_WORLD for rank 1", lines)
