-- | Monads in which an action may be given its own result.
module Control.Monad.Fix (MonadFix (..), fix) where

import Control.Monad.ST (ST, fixST)
import Data.Function (fix)
import Data.Functor.Identity (Identity (..))
import Data.Maybe (fromMaybe)
import Data.Ord (Down (..))
import GHC.Monoid (NonEmpty (..))
import GHC.Tuple (Solo (..))
import System.IO (fixIO)

class Monad m => MonadFix m where
  mfix :: (a -> m a) -> m a

instance MonadFix Identity where
  mfix body = fix (body . runIdentity)

instance MonadFix Maybe where
  mfix body = fix (body . fromMaybe (errorWithoutStackTrace "mfix Maybe: Nothing"))

instance MonadFix (Either e) where
  mfix body = fix (body . either (\_ -> errorWithoutStackTrace "mfix Either: Left") id)

instance MonadFix [] where
  mfix body = case fix (body . head) of
    [] -> []
    x : _ -> x : mfix (tail . body)

instance MonadFix ((->) r) where
  mfix body r = fix (`body` r)

instance MonadFix IO where
  mfix = fixIO

instance MonadFix (ST s) where
  mfix = fixST

instance MonadFix NonEmpty where
  mfix body = case mfix (\x -> let y :| ys = body x in y : ys) of ~(x : xs) -> x :| xs

instance MonadFix Down where
  mfix body = fix (body . getDown)

instance MonadFix Solo where
  mfix body = fix (\ ~(Solo x) -> body x)
