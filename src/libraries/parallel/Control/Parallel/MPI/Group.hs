-- | Ordered sets of the job's ranks.
module Control.Parallel.MPI.Group
  ( Group, commGroup, groupEmpty, groupRank, groupSize, groupUnion, groupIntersection, groupDifference, groupIncl
  , groupExcl, groupTranslateRanks, ComparisonResult (..), groupCompare, commCompare
  ) where

import Control.Parallel.MPI.Communicator
import Control.Parallel.MPI.Post (jobRank)
import Data.List (elemIndex, sort)

newtype Group = Group [Int]
  deriving (Eq)

commGroup :: Comm -> IO Group
commGroup comm = return (Group (map (jobRankOf comm) [0 .. memberCount comm - 1]))

groupEmpty :: Group
groupEmpty = Group []

groupSize :: Group -> Int
groupSize (Group members) = length members

-- | For one that is no member it is negative: the number that MPI_UNDEFINED has.
placeIn :: Group -> Int -> Rank
placeIn (Group members) rank = maybe (-32766) Rank (elemIndex rank members)

groupRank :: Group -> Rank
groupRank group = placeIn group jobRank

groupUnion, groupIntersection, groupDifference :: Group -> Group -> Group
groupUnion (Group a) (Group b) = Group (a ++ filter (`notElem` a) b)
groupIntersection (Group a) (Group b) = Group (filter (`elem` b) a)
groupDifference (Group a) (Group b) = Group (filter (`notElem` b) a)

membersAt :: Group -> [Rank] -> [Int]
membersAt (Group members) = map at
  where
    at (Rank n)
      | n >= 0 && n < length members = members !! n
      | otherwise = errorWithoutStackTrace ("there is no rank " ++ show n ++ " in a group of " ++ show (length members))

groupIncl, groupExcl :: Group -> [Rank] -> Group
groupIncl group = Group . membersAt group
groupExcl group = groupDifference group . groupIncl group

groupTranslateRanks :: Group -> [Rank] -> Group -> [Rank]
groupTranslateRanks from ranks to = map (placeIn to) (membersAt from ranks)

data ComparisonResult = Identical | Congruent | Similar | Unequal
  deriving (Eq, Ord, Show, Enum)

groupCompare :: Group -> Group -> ComparisonResult
groupCompare (Group a) (Group b)
  | a == b = Identical
  | sort a == sort b = Similar
  | otherwise = Unequal

commCompare :: Comm -> Comm -> IO ComparisonResult
commCompare a b
  | a == b = return Identical
  | otherwise = max Congruent <$> (groupCompare <$> commGroup a <*> commGroup b)
