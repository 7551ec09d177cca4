-- | Arrows: computations with an input and an output, of which functions are the plainest.
module Control.Arrow
  ( Arrow (..), Kleisli (..), returnA, (^>>), (>>^), (>>>), (<<<), (<<^), (^<<)
  , ArrowZero (..), ArrowPlus (..), ArrowChoice (..), ArrowApply (..), ArrowMonad (..), leftApp
  , ArrowLoop (..)
  ) where

import Control.Category
import Control.Monad (MonadPlus (..), (<=<))
import Control.Monad.Fix (MonadFix (..))
import GHC.Base (Alternative (..))
import Prelude hiding (id, (.))

infixr 5 <+>
infixr 3 ***, &&&
infixr 2 +++, |||
infixr 1 ^>>, >>^, ^<<, <<^

class Category a => Arrow a where
  arr :: (b -> c) -> a b c
  first :: a b c -> a (b, d) (c, d)
  second :: a b c -> a (d, b) (d, c)
  (***) :: a b c -> a b' c' -> a (b, b') (c, c')
  (&&&) :: a b c -> a b c' -> a b (c, c')

  first f = f *** id
  second f = id *** f
  f *** g = first f >>> lazySwap ^>> first g >>^ lazySwap
  f &&& g = (\x -> (x, x)) ^>> f *** g

lazySwap :: (a, b) -> (b, a)
lazySwap ~(x, y) = (y, x)

class Arrow a => ArrowZero a where
  zeroArrow :: a b c

class ArrowZero a => ArrowPlus a where
  (<+>) :: a b c -> a b c -> a b c

class Arrow a => ArrowChoice a where
  left :: a b c -> a (Either b d) (Either c d)
  right :: a b c -> a (Either d b) (Either d c)
  (+++) :: a b c -> a b' c' -> a (Either b b') (Either c c')
  (|||) :: a b d -> a c d -> a (Either b c) d

  left f = f +++ id
  right f = id +++ f
  f +++ g = left f >>> either Right Left ^>> left g >>^ either Right Left
  f ||| g = f +++ g >>^ either id id

class Arrow a => ArrowApply a where
  app :: a (a b c, b) c

class Arrow a => ArrowLoop a where
  loop :: a (b, d) (c, d) -> a b c

returnA :: Arrow a => a b b
returnA = id

(^>>) :: Arrow a => (b -> c) -> a c d -> a b d
f ^>> g = arr f >>> g

(>>^) :: Arrow a => a b c -> (c -> d) -> a b d
f >>^ g = f >>> arr g

(<<^) :: Arrow a => a c d -> (b -> c) -> a b d
g <<^ f = f ^>> g

(^<<) :: Arrow a => (c -> d) -> a b c -> a b d
g ^<< f = f >>^ g

leftApp :: ArrowApply a => a b c -> a (Either b d) (Either c d)
leftApp f = either (\x -> (const x ^>> f >>^ Left, ())) (\y -> (arr (const (Right y)), ())) ^>> app

instance Arrow (->) where
  arr f = f
  first f ~(x, y) = (f x, y)
  second g ~(x, y) = (x, g y)
  (f *** g) ~(x, y) = (f x, g y)
  (f &&& g) x = (f x, g x)

instance ArrowChoice (->) where
  f +++ g = either (Left . f) (Right . g)
  (|||) = either

instance ArrowApply (->) where
  app (f, x) = f x

instance ArrowLoop (->) where
  loop f x = let (y, feedback) = f (x, feedback) in y

newtype Kleisli m a b = Kleisli {runKleisli :: a -> m b}

instance Functor m => Functor (Kleisli m a) where
  fmap f (Kleisli g) = Kleisli (fmap f . g)

instance Applicative m => Applicative (Kleisli m a) where
  pure x = Kleisli (const (pure x))
  Kleisli f <*> Kleisli g = Kleisli (\x -> f x <*> g x)

instance Alternative m => Alternative (Kleisli m a) where
  empty = Kleisli (const empty)
  Kleisli f <|> Kleisli g = Kleisli (\x -> f x <|> g x)

instance Monad m => Monad (Kleisli m a) where
  Kleisli f >>= next = Kleisli (\x -> f x >>= \y -> runKleisli (next y) x)

instance MonadPlus m => MonadPlus (Kleisli m a)

instance Monad m => Category (Kleisli m) where
  id = Kleisli return
  Kleisli g . Kleisli f = Kleisli (g <=< f)

instance Monad m => Arrow (Kleisli m) where
  arr f = Kleisli (return . f)
  first (Kleisli f) = Kleisli (\ ~(x, y) -> f x >>= \x' -> return (x', y))
  second (Kleisli g) = Kleisli (\ ~(x, y) -> g y >>= \y' -> return (x, y'))

instance MonadPlus m => ArrowZero (Kleisli m) where
  zeroArrow = Kleisli (const mzero)

instance MonadPlus m => ArrowPlus (Kleisli m) where
  Kleisli f <+> Kleisli g = Kleisli (\x -> f x `mplus` g x)

instance Monad m => ArrowChoice (Kleisli m) where
  f +++ g = (f >>^ Left) ||| (g >>^ Right)
  Kleisli f ||| Kleisli g = Kleisli (either f g)

instance Monad m => ArrowApply (Kleisli m) where
  app = Kleisli (uncurry runKleisli)

instance MonadFix m => ArrowLoop (Kleisli m) where
  loop (Kleisli f) = Kleisli (\x -> fst <$> mfix (\result -> f (x, snd result)))

newtype ArrowMonad a b = ArrowMonad (a () b)

instance Arrow a => Functor (ArrowMonad a) where
  fmap f (ArrowMonad m) = ArrowMonad (m >>^ f)

instance Arrow a => Applicative (ArrowMonad a) where
  pure x = ArrowMonad (arr (const x))
  ArrowMonad f <*> ArrowMonad x = ArrowMonad (f &&& x >>^ uncurry id)

instance ArrowApply a => Monad (ArrowMonad a) where
  ArrowMonad m >>= f = ArrowMonad (m >>> (\x -> case f x of ArrowMonad next -> (next, ())) ^>> app)

instance ArrowPlus a => Alternative (ArrowMonad a) where
  empty = ArrowMonad zeroArrow
  ArrowMonad x <|> ArrowMonad y = ArrowMonad (x <+> y)

instance (ArrowApply a, ArrowPlus a) => MonadPlus (ArrowMonad a)
