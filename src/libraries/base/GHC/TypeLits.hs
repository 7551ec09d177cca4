{-# LANGUAGE DataKinds, GADTs, MagicHash, NoStarIsType, PolyKinds, ScopedTypeVariables, TypeFamilies #-}

-- | Numbers and strings in types, and errors of one's own wording. The type checker knows all of these by name.
module GHC.TypeLits
  ( Nat, Symbol, KnownNat, natVal, natVal', KnownSymbol, symbolVal, symbolVal'
  , SomeNat (..), SomeSymbol (..), someNatVal, someSymbolVal, sameNat, sameSymbol
  , type (<=), type (<=?), type (+), type (*), type (^), type (-), Div, Mod, Log2, AppendSymbol, CmpNat, CmpSymbol
  , TypeError, ErrorMessage (..)
  ) where

import Data.Proxy (Proxy (..))
import Data.Type.Equality ((:~:) (..))
import GHC.Dictionary (withMethod)
import GHC.Prim (unsafeCoerce#)
import GHC.TypeNats hiding (natVal, natVal', someNatVal)
import qualified GHC.TypeNats as Naturals
import GHC.Types (Symbol)

infixl 5 :$$:
infixl 6 :<>:

type family AppendSymbol (a :: Symbol) (b :: Symbol) :: Symbol where {}
type family CmpSymbol (a :: Symbol) (b :: Symbol) :: Ordering where {}
type family TypeError (message :: ErrorMessage) :: k where {}

data ErrorMessage = Text Symbol | forall t. ShowType t | ErrorMessage :<>: ErrorMessage | ErrorMessage :$$: ErrorMessage

natVal, natVal' :: forall n proxy. KnownNat n => proxy n -> Integer
natVal = toInteger . Naturals.natVal
natVal' = natVal

someNatVal :: Integer -> Maybe SomeNat
someNatVal n = if n < 0 then Nothing else Just (Naturals.someNatVal (fromInteger n))

class KnownSymbol (s :: Symbol) where
  symbol# :: String

symbolVal, symbolVal' :: forall s proxy. KnownSymbol s => proxy s -> String
symbolVal _ = symbol# @s
symbolVal' = symbolVal

data SomeSymbol = forall s. KnownSymbol s => SomeSymbol (Proxy s)

instance Eq SomeSymbol where
  SomeSymbol a == SomeSymbol b = symbolVal a == symbolVal b

instance Ord SomeSymbol where
  compare (SomeSymbol a) (SomeSymbol b) = compare (symbolVal a) (symbolVal b)

instance Show SomeSymbol where
  showsPrec precedence (SomeSymbol a) = showsPrec precedence (symbolVal a)

instance Read SomeSymbol where
  readsPrec precedence text = [(someSymbolVal s, rest) | (s, rest) <- readsPrec precedence text]

someSymbolVal :: String -> SomeSymbol
someSymbolVal s = withMethod @(KnownSymbol "") s (SomeSymbol (Proxy @""))

sameSymbol :: (KnownSymbol a, KnownSymbol b) => proxy1 a -> proxy2 b -> Maybe (a :~: b)
sameSymbol a b = if symbolVal a == symbolVal b then Just (unsafeCoerce# Refl) else Nothing
{-# NOINLINE sameSymbol #-} -- Code that relies on the equality must not be moved above the test.
