-- | Traversals of two kinds of element.
module Data.Bitraversable where

import Control.Applicative (Const (..), liftA2)
import Data.Bifoldable
import Data.Bifunctor

class (Bifunctor p, Bifoldable p) => Bitraversable p where
  bitraverse :: Applicative f => (a -> f c) -> (b -> f d) -> p a b -> f (p c d)

instance Bitraversable (,) where bitraverse f g ~(a, b) = liftA2 (,) (f a) (g b)
instance Bitraversable ((,,) x) where bitraverse f g ~(x, a, b) = liftA2 (x,,) (f a) (g b)
instance Bitraversable Either where bitraverse f g = either (fmap Left . f) (fmap Right . g)
instance Bitraversable Const where bitraverse f _ = fmap Const . f . getConst

bimapM :: (Bitraversable p, Applicative f) => (a -> f c) -> (b -> f d) -> p a b -> f (p c d)
bimapM = bitraverse

bifor :: (Bitraversable p, Applicative f) => p a b -> (a -> f c) -> (b -> f d) -> f (p c d)
bifor p f g = bitraverse f g p

bisequence, bisequenceA :: (Bitraversable p, Applicative f) => p (f a) (f b) -> f (p a b)
bisequence = bitraverse id id
bisequenceA = bisequence
