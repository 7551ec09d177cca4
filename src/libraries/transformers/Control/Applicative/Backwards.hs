-- | An applicative functor with its effects in the opposite order.
module Control.Applicative.Backwards (Backwards (..)) where

import Control.Applicative (Alternative, liftA2)
import Data.Functor.Classes
import Data.Functor.Contravariant (Contravariant)

newtype Backwards f a = Backwards {forwards :: f a}
  deriving (Functor, Foldable, Traversable, Alternative, Contravariant)

instance Applicative f => Applicative (Backwards f) where
  pure = Backwards . pure
  liftA2 f (Backwards x) (Backwards y) = Backwards (liftA2 (flip f) y x)

instance Eq1 f => Eq1 (Backwards f) where
  liftEq same (Backwards x) (Backwards y) = liftEq same x y

instance Ord1 f => Ord1 (Backwards f) where
  liftCompare order (Backwards x) (Backwards y) = liftCompare order x y

instance Show1 f => Show1 (Backwards f) where
  liftShowsPrec one many precedence (Backwards x) = showsUnaryWith field "Backwards" precedence x
    where field = liftShowsPrec one many

instance Read1 f => Read1 (Backwards f) where
  liftReadsPrec one many = readsData (readsUnaryWith field "Backwards" Backwards)
    where field = liftReadsPrec one many

instance (Eq1 f, Eq a) => Eq (Backwards f a) where (==) = eq1
instance (Ord1 f, Ord a) => Ord (Backwards f a) where compare = compare1
instance (Show1 f, Show a) => Show (Backwards f a) where showsPrec = showsPrec1
instance (Read1 f, Read a) => Read (Backwards f a) where readsPrec = readsPrec1
