{-# LANGUAGE FunctionalDependencies, UndecidableInstances #-}
-- | The monads that can change a vector, and the errors of both kinds of vector.
module Data.Vector.Internal.Monad (PrimMonad (..), checkIndex, checkSlice, checkSize, indexError, vectorError) where

import Control.Monad.ST (RealWorld, ST, stToIO)
import Control.Monad.Trans.Class (lift)
import Control.Monad.Trans.Except (ExceptT)
import Control.Monad.Trans.Maybe (MaybeT)
import Control.Monad.Trans.Reader (ReaderT)
import qualified Control.Monad.Trans.State.Lazy as Lazy
import qualified Control.Monad.Trans.State.Strict as Strict

class Monad m => PrimMonad s m | m -> s where
  primitive :: ST s a -> m a

instance PrimMonad s (ST s) where primitive = id
instance PrimMonad RealWorld IO where primitive = stToIO
instance PrimMonad s m => PrimMonad s (ExceptT e m) where primitive = lift . primitive
instance PrimMonad s m => PrimMonad s (MaybeT m) where primitive = lift . primitive
instance PrimMonad s m => PrimMonad s (ReaderT r m) where primitive = lift . primitive
instance PrimMonad s m => PrimMonad s (Lazy.StateT t m) where primitive = lift . primitive
instance PrimMonad s m => PrimMonad s (Strict.StateT t m) where primitive = lift . primitive

vectorError :: String -> a
vectorError = errorWithoutStackTrace . ("Data.Vector: " ++)

checkIndex :: Int -> Int -> a -> a
checkIndex i size result = if i >= 0 && i < size then result else indexError i size
{-# INLINE checkIndex #-}

indexError :: Int -> Int -> a
indexError i size = vectorError ("index out of bounds " ++ show (i, size))
{-# NOINLINE indexError #-}

checkSlice :: Int -> Int -> Int -> a -> a
checkSlice from count size result
  | from >= 0 && count >= 0 && count <= size - from = result
  | otherwise = vectorError ("invalid slice " ++ show (from, count, size))

checkSize :: Int -> a -> a
checkSize size result
  | size < 0 = vectorError ("negative length " ++ show size)
  | size >= 0x10000000000 = vectorError ("length too large: " ++ show size)
  | otherwise = result
