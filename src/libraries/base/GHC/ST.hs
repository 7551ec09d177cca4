{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | The strict state-thread monad and its representation.
module GHC.ST (ST (..), STRep, runST, unsafeInterleaveST, unsafeDupableInterleaveST) where

import Control.Monad.Fail
import GHC.Base
import GHC.Monoid
import GHC.Show

newtype ST s a = ST (STRep s a)

type STRep s a = State# s -> (# State# s, a #)

unST :: ST s a -> STRep s a
unST (ST action) = action
{-# INLINE unST #-}

runST :: (forall s. ST s a) -> a
runST action = case unST action realWorld# of (# _, x #) -> x
{-# NOINLINE runST #-}

unsafeInterleaveST, unsafeDupableInterleaveST :: ST s a -> ST s a
unsafeDupableInterleaveST = unsafeInterleaveST
unsafeInterleaveST action = ST (\s -> (# s, case unST action s of (# _, x #) -> x #))
{-# NOINLINE unsafeInterleaveST #-}

returnST :: a -> ST s a
returnST x = ST (\s -> (# s, x #))
{-# INLINE returnST #-}

bindST :: ST s a -> (a -> ST s b) -> ST s b
bindST action next = ST (\s -> case unST action s of (# s', x #) -> unST (next x) s')
{-# INLINE bindST #-}

thenST :: ST s a -> ST s b -> ST s b
thenST action next = ST (\s -> case unST action s of (# s', _ #) -> unST next s')
{-# INLINE thenST #-}

instance Functor (ST s) where
  fmap f m = m `bindST` \x -> returnST (f x)

instance Applicative (ST s) where
  pure = returnST
  mf <*> mx = mf `bindST` \f -> mx `bindST` \x -> returnST (f x)
  liftA2 f ma mb = ma `bindST` \a -> mb `bindST` \b -> returnST (f a b)
  (*>) = thenST

instance Monad (ST s) where
  (>>=) = bindST
  (>>) = thenST
  return = returnST

instance MonadFail (ST s) where
  fail = errorWithoutStackTrace

instance Semigroup a => Semigroup (ST s a) where
  (<>) = liftA2 (<>)

instance Monoid a => Monoid (ST s a) where
  mempty = pure mempty

instance Show (ST s a) where
  showsPrec _ _ = showString "<<ST action>>"
