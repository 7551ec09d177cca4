-- | What "Control.Parallel.MPI.Simple" and "Control.Parallel.MPI.Fast" share.
module Control.Parallel.MPI.Base (module Exports) where

import Control.Parallel.MPI.Simple as Exports
  ( Comm, MPIError (..), Rank, Status (..), Tag, abort, anySource, anyTag, barrier, commRank, commSelf, commSize
  , commSplit, commWorld, fromRank, fromTag, mpi, mpiWorld, toRank, toTag, unitTag, wtime
  )
