-- | Saying apart from a computation which parts of its result to evaluate at the same time. The names and types are
-- those of version 3.2 of the parallel package.
module Control.Parallel.Strategies
  ( module Control.Parallel.Eval, using, withStrategy, usingIO, withStrategyIO, dot, evalSeq, SeqStrategy, NFData
  , evalTraversable, parTraversable
  , evalList, parList, evalListN, parListN, evalListNth, parListNth, evalListSplitAt, parListSplitAt
  , parListChunk, parMap, evalBuffer, parBuffer
  , module Control.Parallel.Tuples
  , ($|), ($||), (.|), (.||), (-|), (-||)
    -- * The names of earlier versions
  , Done, demanding, sparking, (>|), (>||), rwhnf, unEval
  , seqTraverse, parTraverse, seqList, seqPair, parPair, seqTriple, parTriple
  ) where

import Control.DeepSeq (NFData)
import Control.Parallel
import Control.Parallel.Eval
import Control.Parallel.Tuples

infixl 0 `using`, `usingIO`
infixr 9 `dot`

using :: a -> Strategy a -> a
x `using` strategy = runEval (strategy x)

withStrategy :: Strategy a -> a -> a
withStrategy = flip using

usingIO :: a -> Strategy a -> IO a
x `usingIO` strategy = runEvalIO (strategy x)

withStrategyIO :: Strategy a -> a -> IO a
withStrategyIO = flip usingIO

dot :: Strategy a -> Strategy a -> Strategy a
second `dot` first = second . withStrategy first

type SeqStrategy a = a -> ()

evalSeq :: SeqStrategy a -> Strategy a
evalSeq strategy x = x <$ rseq (strategy x)

evalTraversable, parTraversable :: Traversable t => Strategy a -> Strategy (t a)
evalTraversable = traverse
parTraversable = traverse . rparWith

-- | A loop, since a stack as deep as the list would be scanned while the first sparks wait to be stolen.
evalList, parList :: Strategy a -> Strategy [a]
evalList strategy = go []
  where
    go done [] = return $! reverse done
    go done (x : rest) = strategy x >>= \x' -> go (x' : done) rest
parList = evalList . rparWith

evalListSplitAt, parListSplitAt :: Int -> Strategy [a] -> Strategy [a] -> Strategy [a]
evalListSplitAt count front back xs = (++) <$> front (take count xs) <*> back (drop count xs)
parListSplitAt count front back = evalListSplitAt count (rparWith front) (rparWith back)

evalListN, parListN, evalListNth, parListNth :: Int -> Strategy a -> Strategy [a]
evalListN count strategy = evalListSplitAt count (evalList strategy) r0
parListN count = evalListN count . rparWith
evalListNth index strategy = evalListSplitAt index r0 (evalListN 1 strategy)
parListNth index = evalListNth index . rparWith

-- | Each chunk is a list of its own before it is sparked, so that it does not take the rest along to another rank.
parListChunk :: Int -> Strategy a -> Strategy [a]
parListChunk size strategy
  | size <= 1 = parList strategy
  | otherwise = fmap concat . parList (evalList strategy) . chunks
  where
    chunks [] = []
    chunks xs = cut size [] xs
    cut left taken (x : rest) | left > 0 = cut (left - 1) (x : taken) rest
    cut _ taken rest = let !chunk = reverse taken in chunk : chunks rest

parMap :: Strategy b -> (a -> b) -> [a] -> [b]
parMap strategy f = withStrategy (parList strategy) . map f

-- | They work so many elements ahead of the consumer, so the list may be endless.
evalBuffer, parBuffer :: Int -> Strategy a -> Strategy [a]
evalBuffer = buffered pseq
parBuffer = buffered par

buffered :: (a -> [a] -> [a]) -> Int -> Strategy a -> Strategy [a]
buffered begin count strategy list = return (follow items (lead count items))
  where
    items = map (withStrategy strategy) list
    lead left (x : rest) | left /= 0 = x `begin` lead (left - 1) rest
    lead _ rest = rest
    follow (x : rest) (next : later) = next `begin` (x : follow rest later)
    follow rest _ = rest

-- | Application and composition, with a strategy for the value that is passed.
($|), ($||) :: (a -> b) -> Strategy a -> a -> b
(f $| strategy) x = runEval (f <$> (rseq `dot` strategy) x)
(f $|| strategy) x = runEval (f <$> (rpar `dot` strategy) x)

(.|), (.||) :: (b -> c) -> Strategy b -> (a -> b) -> a -> c
(f .| strategy) g = (f $| strategy) . g
(f .|| strategy) g = (f $|| strategy) . g

(-|), (-||) :: (a -> b) -> Strategy b -> (b -> c) -> a -> c
(f -| strategy) g = (g .| strategy) f
(f -|| strategy) g = (g .|| strategy) f

type Done = ()

demanding, sparking :: a -> Done -> a
demanding = flip pseq
sparking = flip par

(>|), (>||) :: Done -> Done -> Done
(>|) = pseq
(>||) = par

rwhnf :: Strategy a
rwhnf = rseq

unEval :: Eval a -> a
unEval = runEval

seqTraverse, parTraverse :: Traversable t => Strategy a -> Strategy (t a)
seqTraverse = evalTraversable
parTraverse = parTraversable

seqList :: Strategy a -> Strategy [a]
seqList = evalList

seqPair, parPair :: Strategy a -> Strategy b -> Strategy (a, b)
seqPair = evalTuple2
parPair = parTuple2

seqTriple, parTriple :: Strategy a -> Strategy b -> Strategy c -> Strategy (a, b, c)
seqTriple = evalTuple3
parTriple = parTuple3
