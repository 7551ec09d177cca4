{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | State threads that run only as far as a value that is needed requires.
module Control.Monad.ST.Lazy (ST, runST, fixST, strictToLazyST, lazyToStrictST, RealWorld, stToIO) where

import Control.Monad (ap, liftM)
import Control.Monad.Fix (MonadFix (..))
import qualified GHC.IO as Strict
import GHC.Prim
import qualified GHC.ST as Strict

newtype ST s a = ST (Token s -> (a, Token s))

-- | Evaluating one runs every action before it.
data Token s = Token (State# s)

step :: ST s a -> Token s -> (a, Token s)
step (ST action) = action

instance Functor (ST s) where
  fmap = liftM

instance Applicative (ST s) where
  pure x = ST (\token -> (x, token))
  (<*>) = ap

instance Monad (ST s) where
  action >>= next = ST (\token -> let (x, token') = step action token in step (next x) token')

instance MonadFail (ST s) where
  fail = errorWithoutStackTrace

instance MonadFix (ST s) where
  mfix = fixST

runST :: (forall s. ST s a) -> a
runST action = fst (step action (Token realWorld#))
{-# NOINLINE runST #-}

fixST :: (a -> ST s a) -> ST s a
fixST body = ST (\token -> let outcome = step (body (fst outcome)) token in outcome)

strictToLazyST :: Strict.ST s a -> ST s a
strictToLazyST (Strict.ST action) = ST (\(Token s) -> case action s of (# s', x #) -> (x, Token s'))
{-# NOINLINE strictToLazyST #-}

lazyToStrictST :: ST s a -> Strict.ST s a
lazyToStrictST action = Strict.ST (\s -> case step action (Token s) of (x, Token s') -> (# s', x #))
{-# NOINLINE lazyToStrictST #-}

stToIO :: ST RealWorld a -> IO a
stToIO = Strict.stToIO . lazyToStrictST
