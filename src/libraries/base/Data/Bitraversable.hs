-- | Traversals of two kinds of element.
module Data.Bitraversable where

import Control.Applicative (Const (..), liftA2)
import Data.Bifoldable
import Data.Bifunctor
import Data.Functor.Identity (Identity (..))
import GHC.Accumulate

class (Bifunctor p, Bifoldable p) => Bitraversable p where
  bitraverse :: Applicative f => (a -> f c) -> (b -> f d) -> p a b -> f (p c d)

instance Bitraversable (,) where bitraverse f g ~(a, b) = liftA2 (,) (f a) (g b)
instance Bitraversable ((,,) x) where bitraverse f g ~(x, a, b) = liftA2 (x,,) (f a) (g b)
instance Bitraversable ((,,,) x y) where bitraverse f g ~(x, y, a, b) = liftA2 (x,y,,) (f a) (g b)
instance Bitraversable ((,,,,) x y z) where bitraverse f g ~(x, y, z, a, b) = liftA2 (x,y,z,,) (f a) (g b)
instance Bitraversable ((,,,,,) x y z w) where bitraverse f g ~(x, y, z, w, a, b) = liftA2 (x,y,z,w,,) (f a) (g b)
instance Bitraversable ((,,,,,,) x y z w v) where
  bitraverse f g ~(x, y, z, w, v, a, b) = liftA2 (x,y,z,w,v,,) (f a) (g b)
instance Bitraversable Either where bitraverse f g = either (fmap Left . f) (fmap Right . g)
instance Bitraversable Const where bitraverse f _ = fmap Const . f . getConst

bimapM :: (Bitraversable p, Applicative f) => (a -> f c) -> (b -> f d) -> p a b -> f (p c d)
bimapM = bitraverse

bifor, biforM :: (Bitraversable p, Applicative f) => p a b -> (a -> f c) -> (b -> f d) -> f (p c d)
bifor p f g = bitraverse f g p
biforM = bifor

bisequence, bisequenceA :: (Bitraversable p, Applicative f) => p (f a) (f b) -> f (p a b)
bisequence = bitraverse id id
bisequenceA = bisequence

bimapDefault :: Bitraversable p => (a -> b) -> (c -> d) -> p a c -> p b d
bimapDefault f g = runIdentity . bitraverse (Identity . f) (Identity . g)

bifoldMapDefault :: (Bitraversable p, Monoid m) => (a -> m) -> (b -> m) -> p a b -> m
bifoldMapDefault f g = getConst . bitraverse (Const . f) (Const . g)

bimapAccumL, bimapAccumR :: Bitraversable p => (s -> a -> (s, c)) -> (s -> b -> (s, d)) -> s -> p a b -> (s, p c d)
bimapAccumL f g start p = runForwards (bitraverse (Forwards . flip f) (Forwards . flip g) p) start
bimapAccumR f g start p = runBackwards (bitraverse (Backwards . flip f) (Backwards . flip g) p) start
