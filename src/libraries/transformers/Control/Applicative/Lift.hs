-- | An applicative functor whose pure values can be told from the others.
module Control.Applicative.Lift where

import Control.Applicative (Alternative (..))
import Data.Functor.Classes
import Data.Functor.Constant

data Lift f a = Pure a | Other (f a)
  deriving (Functor, Foldable, Traversable)

instance Applicative f => Applicative (Lift f) where
  pure = Pure
  Pure f <*> x = fmap f x
  Other f <*> Pure x = Other (fmap ($ x) f)
  Other f <*> Other x = Other (f <*> x)

instance Alternative f => Alternative (Lift f) where
  empty = Other empty
  Other x <|> Other y = Other (x <|> y)
  Other _ <|> y = y
  x <|> _ = x

instance Eq1 f => Eq1 (Lift f) where
  liftEq same x y = liftEq2 same (liftEq same) (elimLift Left Right x) (elimLift Left Right y)

instance Ord1 f => Ord1 (Lift f) where
  liftCompare order x y = liftCompare2 order (liftCompare order) (elimLift Left Right x) (elimLift Left Right y)

instance Show1 f => Show1 (Lift f) where
  liftShowsPrec one many precedence =
    elimLift (showsUnaryWith one "Pure" precedence) (showsUnaryWith (liftShowsPrec one many) "Other" precedence)

instance Read1 f => Read1 (Lift f) where
  liftReadsPrec one many =
    readsData (readsUnaryWith one "Pure" Pure <> readsUnaryWith (liftReadsPrec one many) "Other" Other)

instance (Eq1 f, Eq a) => Eq (Lift f a) where (==) = eq1
instance (Ord1 f, Ord a) => Ord (Lift f a) where compare = compare1
instance (Show1 f, Show a) => Show (Lift f a) where showsPrec = showsPrec1
instance (Read1 f, Read a) => Read (Lift f a) where readsPrec = readsPrec1

elimLift :: (a -> r) -> (f a -> r) -> Lift f a -> r
elimLift f _ (Pure x) = f x
elimLift _ g (Other x) = g x

unLift :: Applicative f => Lift f a -> f a
unLift = elimLift pure id

mapLift :: (f a -> g a) -> Lift f a -> Lift g a
mapLift f = elimLift Pure (Other . f)

-- | Every step is run, and all the failures are joined.
type Errors e = Lift (Constant e)

runErrors :: Errors e a -> Either e a
runErrors = elimLift Right (Left . getConstant)

failure :: e -> Errors e a
failure = Other . Constant

eitherToErrors :: Either e a -> Errors e a
eitherToErrors = either failure Pure
