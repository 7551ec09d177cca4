{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | The monad of "Control.Parallel.Strategies", and the strategies that the others are made of.
module Control.Parallel.Eval
  ( Eval, runEval, runEvalIO, parEval, Strategy, r0, rseq, rdeepseq, rpar, rparWith
  ) where

import Control.DeepSeq (NFData (..))
import Control.Monad.Fix (MonadFix (..))
import GHC.Base
import GHC.IO (evaluate, unsafePerformIO)

-- | Evaluation in a given order.
newtype Eval a = Eval (IO a)
  deriving (Functor, Applicative, Monad, MonadFix)

runEval :: Eval a -> a
runEval (Eval action) = unsafePerformIO action

runEvalIO :: Eval a -> IO a
runEvalIO (Eval action) = action

-- | It evaluates parts of a value, or makes sparks for them, and gives an equal value. A spark lives only as long as
-- that result refers to it.
type Strategy a = a -> Eval a

r0, rseq, rpar :: Strategy a
r0 = return
rseq x = Eval (evaluate x)
rpar x = Eval (IO (\s -> case offerSpark# x s of s' -> (# s', x #)))

rdeepseq :: NFData a => Strategy a
rdeepseq x = x <$ rseq (rnf x)

-- | So that a spark does what its strategy says and no more: it does not go on to evaluate the result.
data Finished a = Finished a

{- HLINT ignore Finished "Use newtype instead of data" -}

parEval :: Eval a -> Eval a
parEval work = rpar (runEval (Finished <$> work)) >>= \spark -> return (case spark of Finished x -> x)

rparWith :: Strategy a -> Strategy a
rparWith strategy = parEval . strategy
