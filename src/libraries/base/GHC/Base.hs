{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Functions, the monad hierarchy, and its instances for the basic types. It re-exports the primitives.
module GHC.Base
  ( module GHC.Classes, module GHC.CString, module GHC.Maybe, module GHC.Prim
  , Bool (..), Char (..), Int (..), Word (..), Float (..), Double (..), Ordering (..), IO (..), String, isTrue#
  , Type, Constraint, TYPE, RuntimeRep (..)
  , error, errorWithoutStackTrace, undefined, assert
  , Functor (..), Applicative (..), Monad (..), Alternative (..), MonadPlus (..)
  , (<**>), liftA, liftA3, join, (=<<), when, liftM, liftM2, liftM3, liftM4, liftM5, ap
  , id, const, (.), flip, ($), ($!), until, asTypeOf, otherwise
  , foldr, build, augment, map, (++), eqString
  , getTag, ord, unsafeChr, minInt, maxInt, unIO, returnIO, bindIO, thenIO
  , quotInt, remInt, divInt, modInt, divInt#, modInt#
  , shiftL#, shiftRL#, iShiftL#, iShiftRA#, iShiftRL#
  ) where

import GHC.CString
import GHC.Classes
import GHC.Err
import GHC.Maybe
import GHC.Prim
import GHC.Stack.Types
import GHC.Types

infixr 9 .
infixr 5 ++
infixl 4 <$, <*>, <*, *>, <**>
infixl 3 <|>
infixl 1 >>, >>=
infixr 1 =<<
infixr 0 $, $!

type String = [Char]

-- Functions

otherwise :: Bool
otherwise = True

id :: a -> a
id x = x

const :: a -> b -> a
const x _ = x

(.) :: (b -> c) -> (a -> b) -> a -> c
f . g = \x -> f (g x)
{-# INLINE (.) #-}

flip :: (a -> b -> c) -> b -> a -> c
flip f x y = f y x

($) :: (a -> b) -> a -> b
f $ x = f x
{-# INLINE ($) #-}

($!) :: (a -> b) -> a -> b
f $! x = x `seq` f x
{-# INLINE ($!) #-}

until :: (a -> Bool) -> (a -> a) -> a -> a
until done step = go
  where
    go x = if done x then x else go (step x)
{-# INLINE until #-}

asTypeOf :: a -> a -> a
asTypeOf x _ = x

assert :: HasCallStack => Bool -> a -> a
assert holds x = if holds then x else assertionError callStack#

-- Classes

class Functor f where
  fmap :: (a -> b) -> f a -> f b
  (<$) :: a -> f b -> f a
  x <$ m = fmap (\_ -> x) m

class Functor f => Applicative f where
  pure :: a -> f a
  (<*>) :: f (a -> b) -> f a -> f b
  liftA2 :: (a -> b -> c) -> f a -> f b -> f c
  (*>) :: f a -> f b -> f b
  (<*) :: f a -> f b -> f a
  f <*> a = liftA2 id f a
  liftA2 f a b = fmap f a <*> b
  a *> b = (id <$ a) <*> b
  a <* b = liftA2 const a b

class Applicative m => Monad m where
  (>>=) :: m a -> (a -> m b) -> m b
  (>>) :: m a -> m b -> m b
  return :: a -> m a
  m >> next = m >>= \_ -> next
  return = pure

class Applicative f => Alternative f where
  empty :: f a
  (<|>) :: f a -> f a -> f a
  some, many :: f a -> f [a]
  some item = atLeastOne
    where
      atLeastOne = liftA2 (:) item (atLeastOne <|> pure [])
  many item = anyNumber
    where
      anyNumber = liftA2 (:) item anyNumber <|> pure []

class (Alternative m, Monad m) => MonadPlus m where
  mzero :: m a
  mplus :: m a -> m a -> m a
  mzero = empty
  mplus = (<|>)

(<**>) :: Applicative f => f a -> f (a -> b) -> f b
(<**>) = liftA2 (\x f -> f x)

liftA :: Applicative f => (a -> b) -> f a -> f b
liftA f a = pure f <*> a

liftA3 :: Applicative f => (a -> b -> c -> d) -> f a -> f b -> f c -> f d
liftA3 f a b c = liftA2 f a b <*> c

join :: Monad m => m (m a) -> m a
join m = m >>= id

(=<<) :: Monad m => (a -> m b) -> m a -> m b
f =<< m = m >>= f
{-# INLINE (=<<) #-}

when :: Applicative f => Bool -> f () -> f ()
when wanted action = if wanted then action else pure ()
{-# INLINE when #-}

liftM :: Monad m => (a -> r) -> m a -> m r
liftM f ma = ma >>= \a -> return (f a)

liftM2 :: Monad m => (a -> b -> r) -> m a -> m b -> m r
liftM2 f ma mb = ma >>= \a -> mb >>= \b -> return (f a b)

liftM3 :: Monad m => (a -> b -> c -> r) -> m a -> m b -> m c -> m r
liftM3 f ma mb mc = ma >>= \a -> liftM2 (f a) mb mc

liftM4 :: Monad m => (a -> b -> c -> d -> r) -> m a -> m b -> m c -> m d -> m r
liftM4 f ma mb mc md = ma >>= \a -> liftM3 (f a) mb mc md

liftM5 :: Monad m => (a -> b -> c -> d -> e -> r) -> m a -> m b -> m c -> m d -> m e -> m r
liftM5 f ma mb mc md me = ma >>= \a -> liftM4 (f a) mb mc md me

ap :: Monad m => m (a -> b) -> m a -> m b
ap mf ma = mf >>= \f -> ma >>= \a -> return (f a)

-- Lists

foldr :: (a -> b -> b) -> b -> [a] -> b
foldr f end = go
  where
    go [] = end
    go (x : xs) = f x (go xs)
{-# INLINE foldr #-}

build :: (forall b. (a -> b -> b) -> b -> b) -> [a]
build producer = producer (:) []

augment :: (forall b. (a -> b -> b) -> b -> b) -> [a] -> [a]
augment producer rest = producer (:) rest

map :: (a -> b) -> [a] -> [b]
map _ [] = []
map f (x : xs) = f x : map f xs

(++) :: [a] -> [a] -> [a]
[] ++ ys = ys
(x : xs) ++ ys = x : (xs ++ ys)

eqString :: String -> String -> Bool
eqString [] [] = True
eqString (x : xs) (y : ys) = x == y && eqString xs ys
eqString _ _ = False

instance Functor [] where
  fmap = map

instance Applicative [] where
  pure x = [x]
  fs <*> xs = liftA2 id fs xs
  liftA2 f xs ys = foldr (\x rest -> foldr (\y more -> f x y : more) rest ys) [] xs
  xs *> ys = foldr (\_ rest -> ys ++ rest) [] xs

instance Monad [] where
  xs >>= f = foldr (\x rest -> f x ++ rest) [] xs
  (>>) = (*>)

instance Alternative [] where
  empty = []
  (<|>) = (++)

instance MonadPlus []

-- Maybe

instance Functor Maybe where
  fmap _ Nothing = Nothing
  fmap f (Just x) = Just (f x)

instance Applicative Maybe where
  pure = Just
  Just f <*> m = fmap f m
  Nothing <*> _ = Nothing
  liftA2 f (Just x) (Just y) = Just (f x y)
  liftA2 _ _ _ = Nothing
  Just _ *> m = m
  Nothing *> _ = Nothing

instance Monad Maybe where
  Just x >>= f = f x
  Nothing >>= _ = Nothing
  (>>) = (*>)

instance Alternative Maybe where
  empty = Nothing
  Nothing <|> other = other
  found <|> _ = found

instance MonadPlus Maybe

-- Functions and tuples

instance Functor ((->) r) where
  fmap = (.)

instance Applicative ((->) r) where
  pure = const
  (<*>) f g r = f r (g r)
  liftA2 combine f g r = combine (f r) (g r)

instance Monad ((->) r) where
  (>>=) f k r = k (f r) r

instance Functor ((,) a) where
  fmap f (a, x) = (a, f x)

instance Functor ((,,) a b) where
  fmap f (a, b, x) = (a, b, f x)

instance Functor ((,,,) a b c) where
  fmap f (a, b, c, x) = (a, b, c, f x)

-- IO

unIO :: IO a -> State# RealWorld -> (# State# RealWorld, a #)
unIO (IO action) = action
{-# INLINE unIO #-}

returnIO :: a -> IO a
returnIO x = IO (\s -> (# s, x #))
{-# INLINE returnIO #-}

bindIO :: IO a -> (a -> IO b) -> IO b
bindIO (IO action) next = IO (\s -> case action s of (# s', x #) -> unIO (next x) s')
{-# INLINE bindIO #-}

thenIO :: IO a -> IO b -> IO b
thenIO (IO action) next = IO (\s -> case action s of (# s', _ #) -> unIO next s')
{-# INLINE thenIO #-}

instance Functor IO where
  fmap f m = m `bindIO` \x -> returnIO (f x)
  x <$ m = m `thenIO` returnIO x

instance Applicative IO where
  pure = returnIO
  mf <*> mx = mf `bindIO` \f -> mx `bindIO` \x -> returnIO (f x)
  liftA2 f ma mb = ma `bindIO` \a -> mb `bindIO` \b -> returnIO (f a b)
  (*>) = thenIO
  ma <* mb = ma `bindIO` \a -> mb `thenIO` returnIO a

instance Monad IO where
  (>>=) = bindIO
  (>>) = thenIO
  return = returnIO

-- Characters and machine integers

ord :: Char -> Int
ord (C# c) = I# (ord# c)

unsafeChr :: Int -> Char
unsafeChr (I# code) = C# (chr# code)

minInt, maxInt :: Int
minInt = I# (-0x8000000000000000#)
maxInt = I# 0x7FFFFFFFFFFFFFFF#

-- | None of the divisions checks its divisor.
quotInt, remInt, divInt, modInt :: Int -> Int -> Int
quotInt (I# a) (I# b) = I# (quotInt# a b)
remInt (I# a) (I# b) = I# (remInt# a b)
divInt (I# a) (I# b) = I# (divInt# a b)
modInt (I# a) (I# b) = I# (modInt# a b)

-- | A shift by the word's width or more leaves nothing of the operand but, for 'iShiftRA#', its sign.
shiftL#, shiftRL# :: Word# -> Int# -> Word#
shiftL# w count = if isTrue# (count >=# 64#) then 0## else uncheckedShiftL# w count
shiftRL# w count = if isTrue# (count >=# 64#) then 0## else uncheckedShiftRL# w count

iShiftL#, iShiftRA#, iShiftRL# :: Int# -> Int# -> Int#
iShiftL# n count = if isTrue# (count >=# 64#) then 0# else uncheckedIShiftL# n count
iShiftRA# n count = uncheckedIShiftRA# n (if isTrue# (count >=# 64#) then 63# else count)
iShiftRL# n count = if isTrue# (count >=# 64#) then 0# else uncheckedIShiftRL# n count

getTag :: a -> Int#
getTag value = dataToTag# value
{-# INLINE getTag #-}
