-- | The monad of Template Haskell. Code that uses it compiles, but no splice runs it, so what would need the compiler's
-- help fails.
module Language.Haskell.TH.Monad where

import Control.Applicative (liftA2)
import Control.Exception (IOException, catch)
import Control.Monad (ap, liftM)
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.IO.Class (MonadIO (..))
import Data.Data (Data, Typeable)
import Data.IORef
import Data.Unique (hashUnique, newUnique)
import Language.Haskell.TH.LanguageExtensions
import Language.Haskell.TH.Tree
import System.IO (hPutStrLn, stderr)
import System.IO.Unsafe (unsafeInterleaveIO)

class (MonadIO m, MonadFail m) => Quasi m where
  qNewName :: String -> m Name
  qReport :: Bool -> String -> m ()
  qRecover :: m a -> m a -> m a
  qRunIO :: IO a -> m a
  qRunIO = liftIO
  qLookupName :: Bool -> String -> m (Maybe Name)
  qReify :: Name -> m Info
  qReifyFixity :: Name -> m (Maybe Fixity)
  qReifyType :: Name -> m Type
  qReifyInstances :: Name -> [Type] -> m [Dec]
  qReifyRoles :: Name -> m [Role]
  qReifyAnnotations :: Data a => AnnLookup -> m [a]
  qReifyModule :: Module -> m ModuleInfo
  qReifyConStrictness :: Name -> m [DecidedStrictness]
  qLocation :: m Loc
  qAddDependentFile :: FilePath -> m ()
  qAddTempFile :: String -> m FilePath
  qAddTopDecls :: [Dec] -> m ()
  qAddForeignFilePath :: ForeignSrcLang -> String -> m ()
  qAddModFinalizer :: Q () -> m ()
  qAddCorePlugin :: String -> m ()
  qGetQ :: Typeable a => m (Maybe a)
  qPutQ :: Typeable a => a -> m ()
  qIsExtEnabled :: Extension -> m Bool
  qExtsEnabled :: m [Extension]

instance Quasi IO where
  qNewName = newName
  qReport _ message = hPutStrLn stderr ("Template Haskell error: " ++ message)
  qRecover handler action = action `catch` \problem -> const handler (problem :: IOException)
  qLookupName _ _ = badIO "lookupName"
  qReify _ = badIO "reify"
  qReifyFixity _ = badIO "reifyFixity"
  qReifyType _ = badIO "reifyType"
  qReifyInstances _ _ = badIO "reifyInstances"
  qReifyRoles _ = badIO "reifyRoles"
  qReifyAnnotations _ = badIO "reifyAnnotations"
  qReifyModule _ = badIO "reifyModule"
  qReifyConStrictness _ = badIO "reifyConStrictness"
  qLocation = badIO "currentLocation"
  qAddDependentFile _ = badIO "addDependentFile"
  qAddTempFile _ = badIO "addTempFile"
  qAddTopDecls _ = badIO "addTopDecls"
  qAddForeignFilePath _ _ = badIO "addForeignFilePath"
  qAddModFinalizer _ = badIO "addModFinalizer"
  qAddCorePlugin _ = badIO "addCorePlugin"
  qGetQ = badIO "getQ"
  qPutQ _ = badIO "putQ"
  qIsExtEnabled _ = badIO "isExtEnabled"
  qExtsEnabled = badIO "extsEnabled"

badIO :: String -> IO a
badIO function = qReport True ("Can't do `" ++ function ++ "' in the IO monad") >> fail "Template Haskell failure"

newtype Q a = Q { unQ :: forall m. Quasi m => m a }

runQ :: Quasi m => Q a -> m a
runQ (Q action) = action

instance Functor Q where
  fmap = liftM

instance Applicative Q where
  pure x = Q (pure x)
  (<*>) = ap

instance Monad Q where
  action >>= next = Q (runQ action >>= runQ . next)

instance MonadFail Q where
  fail message = reportError message >> Q (fail "Q monad failure")

instance MonadIO Q where
  liftIO = runIO

instance MonadFix Q where
  mfix body = do
    cell <- runIO (newIORef (errorWithoutStackTrace "mfix Q: the result is not yet there"))
    result <- runIO (unsafeInterleaveIO (readIORef cell)) >>= body
    result <$ runIO (writeIORef cell result)

instance Semigroup a => Semigroup (Q a) where
  (<>) = liftA2 (<>)

instance Monoid a => Monoid (Q a) where
  mempty = pure mempty

instance Quasi Q where
  qNewName = newName
  qReport = report
  qRecover = recover
  qLookupName = lookupName
  qReify = reify
  qReifyFixity = reifyFixity
  qReifyType = reifyType
  qReifyInstances = reifyInstances
  qReifyRoles = reifyRoles
  qReifyAnnotations = reifyAnnotations
  qReifyModule = reifyModule
  qReifyConStrictness = reifyConStrictness
  qLocation = location
  qAddDependentFile = addDependentFile
  qAddTempFile = addTempFile
  qAddTopDecls = addTopDecls
  qAddForeignFilePath = addForeignFilePath
  qAddModFinalizer = addModFinalizer
  qAddCorePlugin = addCorePlugin
  qGetQ = getQ
  qPutQ = putQ
  qIsExtEnabled = isExtEnabled
  qExtsEnabled = extsEnabled

class Monad m => Quote m where
  newName :: String -> m Name

instance Quote IO where
  newName text = Name (OccName text) . NameU . toInteger . hashUnique <$> newUnique

instance Quote Q where
  newName text = Q (qNewName text)

runIO :: IO a -> Q a
runIO action = Q (qRunIO action)

recover :: Q a -> Q a -> Q a
recover handler action = Q (qRecover (runQ handler) (runQ action))

-- | The flag says whether it is an error.
report :: Bool -> String -> Q ()
report isError message = Q (qReport isError message)

reportError, reportWarning :: String -> Q ()
reportError = report True
reportWarning = report False

isInstance :: Name -> [Type] -> Q Bool
isInstance name types = not . null <$> reifyInstances name types

lookupTypeName, lookupValueName :: String -> Q (Maybe Name)
lookupTypeName = lookupName True
lookupValueName = lookupName False

sequenceQ :: Monad m => [m a] -> m [a]
sequenceQ = sequence

lookupName :: Bool -> String -> Q (Maybe Name)
lookupName a b = Q (qLookupName a b)

reify :: Name -> Q Info
reify a = Q (qReify a)

reifyFixity :: Name -> Q (Maybe Fixity)
reifyFixity a = Q (qReifyFixity a)

reifyType :: Name -> Q Type
reifyType a = Q (qReifyType a)

reifyInstances :: Name -> [Type] -> Q [Dec]
reifyInstances a b = Q (qReifyInstances a b)

reifyRoles :: Name -> Q [Role]
reifyRoles a = Q (qReifyRoles a)

reifyAnnotations :: Data a => AnnLookup -> Q [a]
reifyAnnotations a = Q (qReifyAnnotations a)

reifyModule :: Module -> Q ModuleInfo
reifyModule a = Q (qReifyModule a)

reifyConStrictness :: Name -> Q [DecidedStrictness]
reifyConStrictness a = Q (qReifyConStrictness a)

location :: Q Loc
location = Q qLocation

addDependentFile :: FilePath -> Q ()
addDependentFile a = Q (qAddDependentFile a)

addTempFile :: String -> Q FilePath
addTempFile a = Q (qAddTempFile a)

addTopDecls :: [Dec] -> Q ()
addTopDecls a = Q (qAddTopDecls a)

addForeignFilePath :: ForeignSrcLang -> String -> Q ()
addForeignFilePath a b = Q (qAddForeignFilePath a b)

addModFinalizer :: Q () -> Q ()
addModFinalizer a = Q (qAddModFinalizer a)

addCorePlugin :: String -> Q ()
addCorePlugin a = Q (qAddCorePlugin a)

getQ :: Typeable a => Q (Maybe a)
getQ = Q qGetQ

putQ :: Typeable a => a -> Q ()
putQ a = Q (qPutQ a)

isExtEnabled :: Extension -> Q Bool
isExtEnabled a = Q (qIsExtEnabled a)

extsEnabled :: Q [Extension]
extsEnabled = Q qExtsEnabled
