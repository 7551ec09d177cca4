{-# LANGUAGE NoImplicitPrelude, PolyKinds #-}

-- | A value that carries nothing but a type.
module Data.Proxy (Proxy (..), KProxy (..), asProxyTypeOf) where

import Data.Foldable
import Data.Traversable
import GHC.Base
import GHC.Enum
import GHC.Ix
import GHC.Monoid
import GHC.Read
import GHC.Show

data Proxy t = Proxy
  deriving (Show, Read, Bounded, Enum, Ix)

data KProxy t = KProxy

asProxyTypeOf :: a -> proxy a -> a
asProxyTypeOf x _ = x

instance Eq (Proxy t) where
  _ == _ = True

instance Ord (Proxy t) where
  compare _ _ = EQ

instance Semigroup (Proxy t) where
  _ <> _ = Proxy

instance Monoid (Proxy t) where
  mempty = Proxy

instance Functor Proxy where
  fmap _ _ = Proxy

instance Applicative Proxy where
  pure _ = Proxy
  _ <*> _ = Proxy

instance Monad Proxy where
  _ >>= _ = Proxy

instance Alternative Proxy where
  empty = Proxy
  _ <|> _ = Proxy

instance MonadPlus Proxy

instance Foldable Proxy where
  foldr _ end _ = end

instance Traversable Proxy where
  traverse _ _ = pure Proxy
