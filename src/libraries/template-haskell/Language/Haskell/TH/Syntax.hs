{-# LANGUAGE MagicHash, RoleAnnotations #-}

-- | The monad of Template Haskell, and 'Lift'. Code that uses them compiles, but no splice runs it, so what would need
-- the compiler's help fails.
module Language.Haskell.TH.Syntax (module Language.Haskell.TH.Syntax, module Language.Haskell.TH.Tree) where

import Control.Exception (IOException, catch)
import Control.Monad.Fix (MonadFix)
import Control.Monad.IO.Class (MonadIO)
import Data.Char (isAlphaNum, isUpper)
import Data.Int
import Data.List.NonEmpty (NonEmpty (..))
import Data.Ratio (Ratio)
import Data.Unique (hashUnique, newUnique)
import Data.Void (Void)
import Data.Word
import GHC.CString (unpackCString#)
import GHC.Prim (Addr#)
import Language.Haskell.TH.Tree
import Numeric.Natural (Natural)
import System.IO (hPutStrLn, stderr)

newtype Q a = Q { unQ :: IO a }
  deriving (Functor, Applicative, Monad, MonadFail, MonadFix, MonadIO, Semigroup, Monoid)

class (MonadIO m, MonadFail m) => Quasi m where
  runQ :: Q a -> m a

instance Quasi IO where
  runQ = unQ

instance Quasi Q where
  runQ = id

class Monad m => Quote m where
  newName :: String -> m Name

instance Quote IO where
  newName text = Name (OccName text) . NameU . toInteger . hashUnique <$> newUnique

instance Quote Q where
  newName = Q . newName

runIO :: IO a -> Q a
runIO = Q

recover :: Q a -> Q a -> Q a
recover (Q handler) (Q action) = Q (action `catch` \problem -> const handler (problem :: IOException))

reportError, reportWarning :: String -> Q ()
reportError message = Q (hPutStrLn stderr ("Template Haskell error: " ++ message))
reportWarning = reportError

needsCompiler :: String -> Q a
needsCompiler function = reportError ("Can't do `" ++ function ++ "' in the IO monad") >> fail "Template Haskell failure"

location :: Q Loc
location = needsCompiler "currentLocation"

reify :: Name -> Q Info
reify _ = needsCompiler "reify"

reifyFixity :: Name -> Q (Maybe Fixity)
reifyFixity _ = needsCompiler "reifyFixity"

reifyInstances :: Name -> [Type] -> Q [Dec]
reifyInstances _ _ = needsCompiler "reifyInstances"

isInstance :: Name -> [Type] -> Q Bool
isInstance name types = not . null <$> reifyInstances name types

lookupTypeName, lookupValueName :: String -> Q (Maybe Name)
lookupTypeName _ = needsCompiler "lookupName"
lookupValueName = lookupTypeName

addDependentFile :: FilePath -> Q ()
addDependentFile _ = needsCompiler "addDependentFile"

-- * Names

mkName :: String -> Name
mkName = go ""
  where
    go home text = case span (\c -> isAlphaNum c || c `elem` "_'") text of
      (part@(first : _), '.' : rest@(_ : _)) | isUpper first -> go (if null home then part else home ++ '.' : part) rest
      _ -> Name (OccName text) (if null home then NameS else NameQ (ModName home))

mkNameG :: NameSpace -> String -> String -> String -> Name
mkNameG space package home text = Name (OccName text) (NameG space (PkgName package) (ModName home))

mkNameG_v, mkNameG_d, mkNameG_tc :: String -> String -> String -> Name
mkNameG_v = mkNameG VarName
mkNameG_d = mkNameG DataName
mkNameG_tc = mkNameG TcClsName

showName :: Name -> String
showName = show

tupleDataName, tupleTypeName, unboxedTupleDataName, unboxedTupleTypeName :: Int -> Name
tupleDataName size = mkNameG_d "ghc-prim" "GHC.Tuple" ("(" ++ replicate (size - 1) ',' ++ ")")
tupleTypeName size = mkNameG_tc "ghc-prim" "GHC.Tuple" (nameBase (tupleDataName size))
unboxedTupleDataName size = mkNameG_d "ghc-prim" "GHC.Tuple" ("(#" ++ replicate (size - 1) ',' ++ "#)")
unboxedTupleTypeName size = mkNameG_tc "ghc-prim" "GHC.Tuple" (nameBase (unboxedTupleDataName size))

-- * Typed code

type role TExp nominal
newtype TExp a = TExp { unType :: Exp }

newtype Code m a = Code { examineCode :: m (TExp a) }

unsafeTExpCoerce :: Quote m => m Exp -> m (TExp a)
unsafeTExpCoerce = fmap TExp

unTypeQ :: Quote m => m (TExp a) -> m Exp
unTypeQ = fmap unType

unsafeCodeCoerce :: Quote m => m Exp -> Code m a
unsafeCodeCoerce = Code . unsafeTExpCoerce

unTypeCode :: Quote m => Code m a -> m Exp
unTypeCode = unTypeQ . examineCode

liftCode :: m (TExp a) -> Code m a
liftCode = Code

bindCode :: Monad m => m a -> (a -> Code m b) -> Code m b
bindCode action next = Code (action >>= examineCode . next)

joinCode :: Monad m => m (Code m a) -> Code m a
joinCode action = bindCode action id

-- * What the compiler makes of quotes. Each is given its place in the source.

unreadQuote :: Addr# -> a
unreadQuote place = errorWithoutStackTrace (unpackCString# place ++ ": a Template Haskell quote cannot be run")

expressionQuote# :: Quote m => Addr# -> m Exp
expressionQuote# place = unreadQuote place

typedQuote# :: Quote m => Addr# -> Code m a
typedQuote# place = unreadQuote place

typeQuote# :: Quote m => Addr# -> m Type
typeQuote# place = unreadQuote place

patternQuote# :: Quote m => Addr# -> m Pat
patternQuote# place = unreadQuote place

declarationQuote# :: Quote m => Addr# -> m [Dec]
declarationQuote# place = unreadQuote place

-- | Given the name as it is written.
nameQuote# :: Addr# -> Name
nameQuote# text = mkName (unpackCString# text)

-- * Values as code

class Lift t where
  lift :: Quote m => t -> m Exp
  lift = unTypeCode . liftTyped

  liftTyped :: Quote m => t -> Code m t
  liftTyped = unsafeCodeCoerce . lift

-- | For a derived instance.
liftConstructor# :: Quote m => String -> [m Exp] -> m Exp
liftConstructor# name fields = foldl AppE (ConE (mkName name)) <$> sequence fields

liftString :: Quote m => String -> m Exp
liftString = return . LitE . StringL

liftWhole :: (Integral a, Quote m) => a -> m Exp
liftWhole = return . LitE . IntegerL . toInteger

liftFraction :: (Real a, Quote m) => a -> m Exp
liftFraction = return . LitE . RationalL . toRational

liftTuple :: Quote m => [m Exp] -> m Exp
liftTuple parts = TupE . map Just <$> sequence parts

instance Lift Int where lift = liftWhole
instance Lift Int8 where lift = liftWhole
instance Lift Int16 where lift = liftWhole
instance Lift Int32 where lift = liftWhole
instance Lift Int64 where lift = liftWhole
instance Lift Word where lift = liftWhole
instance Lift Word8 where lift = liftWhole
instance Lift Word16 where lift = liftWhole
instance Lift Word32 where lift = liftWhole
instance Lift Word64 where lift = liftWhole
instance Lift Integer where lift = liftWhole
instance Lift Natural where lift = liftWhole
instance Lift Float where lift = liftFraction
instance Lift Double where lift = liftFraction
instance Integral a => Lift (Ratio a) where lift = liftFraction
instance Lift Char where lift = return . LitE . CharL
instance Lift () where lift () = return (ConE (tupleDataName 0))
instance Lift a => Lift [a] where lift items = ListE <$> mapM lift items
instance (Lift a, Lift b) => Lift (a, b) where lift (a, b) = liftTuple [lift a, lift b]
instance (Lift a, Lift b, Lift c) => Lift (a, b, c) where lift (a, b, c) = liftTuple [lift a, lift b, lift c]
instance (Lift a, Lift b, Lift c, Lift d) => Lift (a, b, c, d) where lift (a, b, c, d) = liftTuple [lift a, lift b, lift c, lift d]

instance (Lift a, Lift b, Lift c, Lift d, Lift e) => Lift (a, b, c, d, e) where
  lift (a, b, c, d, e) = liftTuple [lift a, lift b, lift c, lift d, lift e]

deriving instance Lift Bool
deriving instance Lift Void
deriving instance Lift a => Lift (Maybe a)
deriving instance Lift a => Lift (NonEmpty a)
deriving instance (Lift a, Lift b) => Lift (Either a b)
