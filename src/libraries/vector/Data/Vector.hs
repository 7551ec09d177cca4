{-# LANGUAGE NoImplicitPrelude #-}
-- | Vectors of lazy values.
module Data.Vector (Vector, MVector, convert, module Data.Vector, module Data.Vector.Internal.BoxedFunctions) where

import Control.Applicative (Alternative)
import qualified Control.Applicative as Applicative
import Control.Monad (MonadFail (..), MonadPlus, ap)
import qualified Data.Foldable as Foldable
import Data.Packed.Internal hiding (Enum (..))
import Data.Traversable (Traversable (traverse))
import Data.Vector.Internal.Boxed (MVector, Vector)
import Data.Vector.Internal.BoxedFunctions hiding (gather)
import Data.Vector.Internal.Classes (convert)

sequence :: Monad m => Vector (m a) -> m (Vector a)
sequence = mapM id

sequence_ :: Monad m => Vector (m a) -> m ()
sequence_ = mapM_ id

catMaybes :: Vector (Maybe a) -> Vector a
catMaybes = mapMaybe id

instance NFData a => NFData (Vector a) where
  rnf = foldl' (const rnf) ()

instance Functor Vector where
  fmap = map

instance Applicative Vector where
  pure = singleton
  (<*>) = ap

instance Monad Vector where
  (>>=) = flip concatMap

instance MonadFail Vector where
  fail _ = empty

instance Alternative Vector where
  empty = empty
  (<|>) = (++)

instance MonadPlus Vector

instance Foldable.Foldable Vector where
  foldr = foldr
  foldl = foldl
  foldl' = foldl'
  length = length
  null = null
  toList = toList
  sum = sum
  product = product
  maximum = maximum
  minimum = minimum
  elem = elem

instance Traversable Vector where
  traverse f v = fromListN (length v) <$> traverse f (toList v)
