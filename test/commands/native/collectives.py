"""mpi4py refers weakly to the calls for large counts, and uses those that it finds."""
import os
from array import array

from mpi4py import MPI

world = MPI.COMM_WORLD
total = array("d", [-1.0])
world.Allreduce(array("d", [world.rank + 1.0]), total)
token = array("i", [42 if world.rank == 0 else -1])
world.Bcast(token)
received = array("i", [-1])
if world.rank == 0:
    world.Send(token, 1)
else:
    world.Recv(received, 0)
os.write(1, f"rank {world.rank}: {total[0]} {token[0]} {received[0]} {world.allgather(world.rank)}\n".encode())
