"""haskell-mpi's Fast interface."""
import tempfile
import unittest
from pathlib import Path

from harness import BUILD, SOURCE, run


class Buffers(unittest.TestCase):
    def test_each_call_moves_the_right_elements(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            result = run(BUILD / "mpicensus", "run", SOURCE / "test/commands/programs/Buffers.hs", folder=Path(folder),
                         ranks=3)
        self.assertEqual(result.stdout.splitlines(), [
            "ring [20,21,22] [0,1,2] [10,11,12]",
            'bytes ("hi",2) ("hi",0) ("hi",1)',
            "bcast 2.5 2.5 2.5",
            "scatter [20] [21] [22]",
            "scatterv [12,0] [0,0] [10,11]",
            "gather [5,6,7] [0,0,0] [0,0,0]",
            "allgather [0,1,2] [0,1,2] [0,1,2]",
            "alltoall [0,10,20] [1,11,21] [2,12,22]",
            "allreduce [30,33,36] [30,33,36] [30,33,36]",
            "reduce [0,0,0] [20,21,22] [0,0,0]",
            "reduceScatter [30,0] [0,0] [31,24]",
            "opCreate [123] [123] [123]",
            "unmet Nothing Nothing Nothing",
            "cancelled -1 -1 -1",
            "polled [2] [0] [1]",
            "groups ([2,0],2,1) ([2,0],2,-1) ([2,0],2,0)",
            "compared Similar Similar Similar",
            "allgather: a message of 24 bytes does not fit in 16"], result.stderr)
