{-# LANGUAGE CPP, GADTs, NoMonoLocalBinds #-}
-- | The exceptions of "Control.Exception" in any monad that can carry them.
module Control.Monad.Catch
  ( MonadThrow (..), MonadCatch (..), MonadMask (..), ExitCase (..), Exception (..), SomeException (..), Handler (..)
  , mask_, uninterruptibleMask_, catchAll, catchIOError, catchJust, catchIf, catches
  , handle, handleAll, handleIOError, handleJust, handleIf, try, tryJust
  , onException, onError, bracket, bracket_, finally, bracketOnError
  ) where

import Control.Exception (Exception (..), SomeException (..))
import qualified Control.Exception as IO
import Control.Monad (void)
import Control.Monad.ST (ST)
import Control.Monad.ST.Unsafe (unsafeIOToST)
import Control.Monad.Trans.Class (lift)
import Control.Monad.Trans.Cont (ContT)
import Control.Monad.Trans.Except (ExceptT (..), mapExceptT, runExceptT)
import qualified Control.Monad.Trans.Identity as Identity
import qualified Control.Monad.Trans.Maybe as Maybe
import qualified Control.Monad.Trans.RWS.Lazy as LazyRWS
import qualified Control.Monad.Trans.RWS.Strict as StrictRWS
import qualified Control.Monad.Trans.Reader as Reader
import qualified Control.Monad.Trans.State.Lazy as LazyState
import qualified Control.Monad.Trans.State.Strict as StrictState
import qualified Control.Monad.Trans.Writer.Lazy as LazyWriter
import qualified Control.Monad.Trans.Writer.Strict as StrictWriter
import GHC.Conc (STM, catchSTM, throwSTM)
import GHC.IO (catchTraced, rethrow)

class Monad m => MonadThrow m where
  throwM :: Exception e => e -> m a

class MonadThrow m => MonadCatch m where
  catch :: Exception e => m a -> (e -> m a) -> m a

class MonadCatch m => MonadMask m where
  mask :: ((forall a. m a -> m a) -> m b) -> m b
  uninterruptibleMask :: ((forall a. m a -> m a) -> m b) -> m b
  -- | Acquires, releases and uses, and gives the results of the last two.
  generalBracket :: m a -> (a -> ExitCase b -> m c) -> (a -> m b) -> m (b, c)

-- | An abort is the monad's own way to fail, such as 'Nothing'.
data ExitCase a = ExitCaseSuccess a | ExitCaseException SomeException | ExitCaseAbort
  deriving (Show)

-- | The first argument takes apart the result of a transformer's action.
withSuccess :: (a -> r) -> (ExitCase b -> r) -> ExitCase a -> r
withSuccess success _ (ExitCaseSuccess x) = success x
withSuccess _ failure (ExitCaseException e) = failure (ExitCaseException e)
withSuccess _ failure ExitCaseAbort = failure ExitCaseAbort

instance MonadThrow IO where throwM = IO.throwIO
instance MonadThrow STM where throwM = throwSTM
instance MonadThrow (ST s) where throwM = unsafeIOToST . IO.throwIO
instance MonadThrow [] where throwM _ = []
instance MonadThrow Maybe where throwM _ = Nothing
instance e ~ SomeException => MonadThrow (Either e) where throwM = Left . toException
instance MonadThrow m => MonadThrow (ContT r m) where throwM = lift . throwM
instance MonadThrow m => MonadThrow (ExceptT e m) where throwM = lift . throwM
instance MonadThrow m => MonadThrow (Identity.IdentityT m) where throwM = lift . throwM
instance MonadThrow m => MonadThrow (Maybe.MaybeT m) where throwM = lift . throwM
instance MonadThrow m => MonadThrow (Reader.ReaderT r m) where throwM = lift . throwM

instance MonadCatch IO where catch = IO.catch
instance MonadCatch STM where catch = catchSTM
instance MonadCatch m => MonadCatch (Identity.IdentityT m) where catch = Identity.liftCatch catch
instance MonadCatch m => MonadCatch (Maybe.MaybeT m) where catch = Maybe.liftCatch catch
instance MonadCatch m => MonadCatch (Reader.ReaderT r m) where catch = Reader.liftCatch catch

instance e ~ SomeException => MonadCatch (Either e) where
  catch outcome handler = either (maybe outcome handler . fromException) Right outcome

instance MonadCatch m => MonadCatch (ExceptT e m) where
  catch m handler = ExceptT (catch (runExceptT m) (runExceptT . handler))

instance MonadMask IO where
  mask = IO.mask
  uninterruptibleMask = IO.uninterruptibleMask
  generalBracket acquire release use = IO.mask $ \restore -> do
    resource <- acquire
    result <- restore (use resource) `catchTraced` \e trail -> release resource (ExitCaseException e) >> rethrow e trail
    (result,) <$> release resource (ExitCaseSuccess result)

instance e ~ SomeException => MonadMask (Either e) where
  mask body = body id
  uninterruptibleMask body = body id
  generalBracket acquire release use = acquire >>= \resource -> case use resource of
    Left e -> release resource (ExitCaseException e) >> Left e
    Right result -> (result,) <$> release resource (ExitCaseSuccess result)

instance MonadMask m => MonadMask (Identity.IdentityT m) where
  mask body = Identity.IdentityT (mask (\restore -> Identity.runIdentityT (body (Identity.mapIdentityT restore))))
  uninterruptibleMask body =
    Identity.IdentityT (uninterruptibleMask (\restore -> Identity.runIdentityT (body (Identity.mapIdentityT restore))))
  generalBracket acquire release use =
    Identity.IdentityT (generalBracket (run acquire) (fmap run . release) (run . use))
    where run m = Identity.runIdentityT m

instance MonadMask m => MonadMask (Reader.ReaderT r m) where
  mask body = Reader.ReaderT (\r -> mask (\restore -> Reader.runReaderT (body (Reader.mapReaderT restore)) r))
  uninterruptibleMask body =
    Reader.ReaderT (\r -> uninterruptibleMask (\restore -> Reader.runReaderT (body (Reader.mapReaderT restore)) r))
  generalBracket acquire release use = Reader.ReaderT $ \r ->
    let run m = Reader.runReaderT m r in generalBracket (run acquire) (fmap run . release) (run . use)

-- | If both the use and the release fail, the reason is the release's.
instance MonadMask m => MonadMask (ExceptT e m) where
  mask body = ExceptT (mask (\restore -> runExceptT (body (mapExceptT restore))))
  uninterruptibleMask body = ExceptT (uninterruptibleMask (\restore -> runExceptT (body (mapExceptT restore))))
  generalBracket acquire release use = ExceptT $ do
    (used, released) <- generalBracket (runExceptT acquire) finish (ifAcquired use)
    return (released >>= \c -> fmap (, c) used)
    where
      ifAcquired action = either (return . Left) (runExceptT . action)
      finish acquired exit =
        ifAcquired (`release` withSuccess (either (const ExitCaseAbort) ExitCaseSuccess) id exit) acquired

instance MonadMask m => MonadMask (Maybe.MaybeT m) where
  mask body = Maybe.MaybeT (mask (\restore -> Maybe.runMaybeT (body (Maybe.mapMaybeT restore))))
  uninterruptibleMask body =
    Maybe.MaybeT (uninterruptibleMask (\restore -> Maybe.runMaybeT (body (Maybe.mapMaybeT restore))))
  generalBracket acquire release use =
    Maybe.exceptToMaybeT (generalBracket (reason acquire) (fmap reason . release) (reason . use))
    where reason m = Maybe.maybeToExceptT () m

#define RWS LazyRWS
#define STATE LazyState
#define WRITER LazyWriter
#include "Catch/Variant.inc"

#define RWS StrictRWS
#define STATE StrictState
#define WRITER StrictWriter
#include "Catch/Variant.inc"

mask_, uninterruptibleMask_ :: MonadMask m => m a -> m a
mask_ action = mask (\_ -> action)
uninterruptibleMask_ action = uninterruptibleMask (\_ -> action)

catchAll :: MonadCatch m => m a -> (SomeException -> m a) -> m a
catchAll = catch

catchIOError :: MonadCatch m => m a -> (IOError -> m a) -> m a
catchIOError = catch

catchJust :: (MonadCatch m, Exception e) => (e -> Maybe b) -> m a -> (b -> m a) -> m a
catchJust select action handler = action `catch` \e -> maybe (throwM e) handler (select e)

catchIf :: (MonadCatch m, Exception e) => (e -> Bool) -> m a -> (e -> m a) -> m a
catchIf wanted = catchJust (\e -> if wanted e then Just e else Nothing)

data Handler m a = forall e. Exception e => Handler (e -> m a)

instance Monad m => Functor (Handler m) where
  fmap f (Handler handler) = Handler (fmap f . handler)

catches :: (Foldable f, MonadCatch m) => m a -> f (Handler m a) -> m a
catches action handlers = action `catchAll` \e ->
  foldr (\(Handler handler) others -> maybe others handler (fromException e)) (throwM e) handlers

handle :: (MonadCatch m, Exception e) => (e -> m a) -> m a -> m a
handle = flip catch

handleAll :: MonadCatch m => (SomeException -> m a) -> m a -> m a
handleAll = handle

handleIOError :: MonadCatch m => (IOError -> m a) -> m a -> m a
handleIOError = handle

handleJust :: (MonadCatch m, Exception e) => (e -> Maybe b) -> (b -> m a) -> m a -> m a
handleJust = flip . catchJust

handleIf :: (MonadCatch m, Exception e) => (e -> Bool) -> (e -> m a) -> m a -> m a
handleIf = flip . catchIf

try :: (MonadCatch m, Exception e) => m a -> m (Either e a)
try = tryJust Just

tryJust :: (MonadCatch m, Exception e) => (e -> Maybe b) -> m a -> m (Either b a)
tryJust select action = catchJust select (Right <$> action) (return . Left)

onException :: MonadCatch m => m a -> m b -> m a
onException action cleanUp = action `catchAll` \e -> cleanUp >> throwM e

onError, finally :: MonadMask m => m a -> m b -> m a
onError action cleanUp = bracketOnError (return ()) (const cleanUp) (const action)
finally action cleanUp = bracket_ (return ()) cleanUp action

bracket, bracketOnError :: MonadMask m => m a -> (a -> m c) -> (a -> m b) -> m b
bracket acquire release = fmap fst . generalBracket acquire (const . release)
bracketOnError acquire release =
  fmap fst . generalBracket acquire (\resource -> withSuccess (const (return ())) (const (void (release resource))))

bracket_ :: MonadMask m => m a -> m c -> m b -> m b
bracket_ before after = bracket before (const after) . const
