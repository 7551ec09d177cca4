{-# LANGUAGE MagicHash, RoleAnnotations #-}

-- | Quotes and 'Lift', with the rest of Template Haskell's core.
module Language.Haskell.TH.Syntax
  (module Language.Haskell.TH.Syntax, module Exports) where

import Data.Int
import Data.List.NonEmpty (NonEmpty (..))
import Data.Ratio (Ratio)
import Data.Void (Void)
import Data.Word
import GHC.CString (unpackCString#)
import GHC.Prim (Addr#)
import Language.Haskell.TH.FromData as Exports
import Language.Haskell.TH.LanguageExtensions as Exports
import Language.Haskell.TH.Monad as Exports
import Language.Haskell.TH.Names as Exports
import Language.Haskell.TH.Tree as Exports
import Numeric.Natural (Natural)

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

bindCode_ :: Monad m => m a -> Code m b -> Code m b
bindCode_ action = bindCode action . const

hoistCode :: Monad m => (forall x. m x -> n x) -> Code m a -> Code n a
hoistCode convert (Code action) = Code (convert action)

joinCode :: Monad m => m (Code m a) -> Code m a
joinCode action = bindCode action id

-- * What the compiler makes of quotes. Each is given its place in the source.

unreadQuote# :: Addr# -> a
unreadQuote# place = errorWithoutStackTrace (unpackCString# place ++ ": a Template Haskell quote cannot be run")

expressionQuote# :: Quote m => Addr# -> m Exp
expressionQuote# place = unreadQuote# place

typedQuote# :: Quote m => Addr# -> Code m a
typedQuote# place = unreadQuote# place

typeQuote# :: Quote m => Addr# -> m Type
typeQuote# place = unreadQuote# place

patternQuote# :: Quote m => Addr# -> m Pat
patternQuote# place = unreadQuote# place

declarationQuote# :: Quote m => Addr# -> m [Dec]
declarationQuote# place = unreadQuote# place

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

liftWhole# :: (Integral a, Quote m) => a -> m Exp
liftWhole# = return . LitE . IntegerL . toInteger

liftFraction# :: (Real a, Quote m) => a -> m Exp
liftFraction# = return . LitE . RationalL . toRational

liftTuple# :: Quote m => [m Exp] -> m Exp
liftTuple# parts = TupE . map Just <$> sequence parts

instance Lift Int where lift = liftWhole#
instance Lift Int8 where lift = liftWhole#
instance Lift Int16 where lift = liftWhole#
instance Lift Int32 where lift = liftWhole#
instance Lift Int64 where lift = liftWhole#
instance Lift Word where lift = liftWhole#
instance Lift Word8 where lift = liftWhole#
instance Lift Word16 where lift = liftWhole#
instance Lift Word32 where lift = liftWhole#
instance Lift Word64 where lift = liftWhole#
instance Lift Integer where lift = liftWhole#
instance Lift Natural where lift = liftWhole#
instance Lift Float where lift = liftFraction#
instance Lift Double where lift = liftFraction#
instance Integral a => Lift (Ratio a) where lift = liftFraction#
instance Lift Char where lift = return . LitE . CharL
instance Lift () where lift () = return (ConE (tupleDataName 0))
instance Lift a => Lift [a] where lift items = ListE <$> mapM lift items
instance (Lift a, Lift b) => Lift (a, b) where lift (a, b) = liftTuple# [lift a, lift b]
instance (Lift a, Lift b, Lift c) => Lift (a, b, c) where lift (a, b, c) = liftTuple# [lift a, lift b, lift c]
instance (Lift a, Lift b, Lift c, Lift d) => Lift (a, b, c, d) where lift (a, b, c, d) = liftTuple# [lift a, lift b, lift c, lift d]

instance (Lift a, Lift b, Lift c, Lift d, Lift e) => Lift (a, b, c, d, e) where
  lift (a, b, c, d, e) = liftTuple# [lift a, lift b, lift c, lift d, lift e]

instance (Lift a, Lift b, Lift c, Lift d, Lift e, Lift f) => Lift (a, b, c, d, e, f) where
  lift (a, b, c, d, e, f) = liftTuple# [lift a, lift b, lift c, lift d, lift e, lift f]

instance (Lift a, Lift b, Lift c, Lift d, Lift e, Lift f, Lift g) => Lift (a, b, c, d, e, f, g) where
  lift (a, b, c, d, e, f, g) = liftTuple# [lift a, lift b, lift c, lift d, lift e, lift f, lift g]

deriving instance Lift Bool
deriving instance Lift Void
deriving instance Lift a => Lift (Maybe a)
deriving instance Lift a => Lift (NonEmpty a)
deriving instance (Lift a, Lift b) => Lift (Either a b)
