-- | The forerunner of "Control.Monad.Trans.Except", in which 'fail' makes an error of its message.
module Control.Monad.Trans.Error where

import Control.Applicative (Alternative (..))
import Control.Monad (MonadPlus (..))
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Signatures
import Control.Monad.Trans.Class
import Control.Monad.Trans.Except (ExceptT (..), runExceptT)
import qualified Control.Monad.Trans.Except as Except
import Data.Functor.Classes
import Data.Functor.Contravariant (Contravariant (..))

class Error e where
  noMsg :: e
  strMsg :: String -> e
  noMsg = strMsg ""
  strMsg _ = noMsg

class ErrorList a where
  listMsg :: String -> [a]

instance Error IOError where strMsg = userError
instance ErrorList a => Error [a] where strMsg = listMsg
instance ErrorList Char where listMsg = id

newtype ErrorT e m a = ErrorT {runErrorT :: m (Either e a)}
  deriving (Functor, Foldable, Traversable)

instance Monad m => Applicative (ErrorT e m) where
  pure = ErrorT . return . Right
  ErrorT f <*> ErrorT x = ErrorT (runExceptT (ExceptT f <*> ExceptT x))

instance (Monad m, Error e) => Monad (ErrorT e m) where
  ErrorT m >>= k = ErrorT (m >>= either (return . Left) (runErrorT . k))

instance (Monad m, Error e) => Alternative (ErrorT e m) where
  empty = throwError noMsg
  m <|> n = m `catchError` const n

instance (MonadFix m, Error e) => MonadFix (ErrorT e m) where
  mfix f = ErrorT (runExceptT (mfix (ExceptT . runErrorT . f)))

instance (Monad m, Error e) => MonadFail (ErrorT e m) where fail = throwError . strMsg
instance (Monad m, Error e) => MonadPlus (ErrorT e m)
instance MonadTrans (ErrorT e) where lift = ErrorT . fmap Right
instance (Error e, MonadIO m) => MonadIO (ErrorT e m) where liftIO = lift . liftIO
instance Contravariant m => Contravariant (ErrorT e m) where contramap f = mapErrorT (contramap (fmap f))

mapErrorT :: (m (Either d a) -> n (Either e b)) -> ErrorT d m a -> ErrorT e n b
mapErrorT f = ErrorT . f . runErrorT

throwError :: Monad m => e -> ErrorT e m a
throwError = ErrorT . return . Left

catchError :: Monad m => ErrorT e m a -> (e -> ErrorT e m a) -> ErrorT e m a
catchError (ErrorT m) handler = ErrorT (m >>= either (runErrorT . handler) (return . Right))

liftCallCC :: CallCC m (Either e a) (Either e b) -> CallCC (ErrorT e m) a b
liftCallCC capture body = ErrorT $ capture $ \escape -> runErrorT (body (ErrorT . escape . Right))

liftListen :: Monad m => Listen w m (Either e a) -> Listen w (ErrorT e m) a
liftListen overhear = mapErrorT (runExceptT . Except.liftListen overhear . ExceptT)

liftPass :: Monad m => Pass w m (Either e a) -> Pass w (ErrorT e m) a
liftPass edit = mapErrorT (runExceptT . Except.liftPass edit . ExceptT)

instance (Eq e, Eq1 m) => Eq1 (ErrorT e m) where
  liftEq same (ErrorT x) (ErrorT y) = liftEq (liftEq same) x y

instance (Ord e, Ord1 m) => Ord1 (ErrorT e m) where
  liftCompare order (ErrorT x) (ErrorT y) = liftCompare (liftCompare order) x y

instance (Show e, Show1 m) => Show1 (ErrorT e m) where
  liftShowsPrec one many precedence (ErrorT x) = showsUnaryWith field "ErrorT" precedence x
    where field = liftShowsPrec (liftShowsPrec one many) (liftShowList one many)

instance (Read e, Read1 m) => Read1 (ErrorT e m) where
  liftReadsPrec one many = readsData (readsUnaryWith field "ErrorT" ErrorT)
    where field = liftReadsPrec (liftReadsPrec one many) (liftReadList one many)

instance (Eq e, Eq1 m, Eq a) => Eq (ErrorT e m a) where (==) = eq1
instance (Ord e, Ord1 m, Ord a) => Ord (ErrorT e m a) where compare = compare1
instance (Show e, Show1 m, Show a) => Show (ErrorT e m a) where showsPrec = showsPrec1
instance (Read e, Read1 m, Read a) => Read (ErrorT e m a) where readsPrec = readsPrec1
