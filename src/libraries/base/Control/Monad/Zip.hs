-- | Monads whose values can be paired off by position.
module Control.Monad.Zip (MonadZip (..)) where

import Control.Monad (liftM2)
import Data.Complex (Complex)
import Data.Functor.Identity (Identity)
import Data.List.NonEmpty (NonEmpty)
import qualified Data.List.NonEmpty as NonEmpty
import qualified Data.Monoid as Monoid
import Data.Ord (Down)
import Data.Proxy (Proxy)
import GHC.Tuple (Solo)

class Monad m => MonadZip m where
  mzip :: m a -> m b -> m (a, b)
  mzipWith :: (a -> b -> c) -> m a -> m b -> m c
  munzip :: m (a, b) -> (m a, m b)

  mzip = mzipWith (,)
  mzipWith f xs ys = uncurry f <$> mzip xs ys
  munzip pairs = (fst <$> pairs, snd <$> pairs)

instance MonadZip [] where
  mzipWith = zipWith
  munzip = unzip

instance MonadZip NonEmpty where
  mzipWith = NonEmpty.zipWith

instance MonadZip Maybe where
  mzipWith = liftM2

instance MonadZip Identity where
  mzipWith = liftM2

instance MonadZip Solo where mzipWith = liftM2
instance MonadZip Down where mzipWith = liftM2
instance MonadZip Proxy where mzipWith = liftM2
instance MonadZip Monoid.Dual where mzipWith = liftM2
instance MonadZip Monoid.Sum where mzipWith = liftM2
instance MonadZip Monoid.Product where mzipWith = liftM2
instance MonadZip Monoid.First where mzipWith = liftM2
instance MonadZip Monoid.Last where mzipWith = liftM2
instance MonadZip Complex where mzipWith = liftM2
