-- | Equality, order and text for type constructors, given those of their arguments.
module Data.Functor.Classes where

import Control.Applicative (Const (..), (<|>))
import Data.Functor.Identity (Identity (..))
import Data.Ord (Down (..))
import Data.Proxy (Proxy (..))
import GHC.Monoid (NonEmpty (..))
import GHC.Read (expectP, list, paren)
import GHC.Show (showListWith)
import GHC.Tuple (Solo (..))
import Text.Read

class Eq1 f where
  liftEq :: (a -> b -> Bool) -> f a -> f b -> Bool

class Eq1 f => Ord1 f where
  liftCompare :: (a -> b -> Ordering) -> f a -> f b -> Ordering

class Show1 f where
  liftShowsPrec :: (Int -> a -> ShowS) -> ([a] -> ShowS) -> Int -> f a -> ShowS
  liftShowList :: (Int -> a -> ShowS) -> ([a] -> ShowS) -> [f a] -> ShowS
  liftShowList one many = showListWith (liftShowsPrec one many 0)

class Read1 f where
  liftReadsPrec :: (Int -> ReadS a) -> ReadS [a] -> Int -> ReadS (f a)
  liftReadList :: (Int -> ReadS a) -> ReadS [a] -> ReadS [f a]
  liftReadPrec :: ReadPrec a -> ReadPrec [a] -> ReadPrec (f a)
  liftReadListPrec :: ReadPrec a -> ReadPrec [a] -> ReadPrec [f a]
  liftReadsPrec one many = readPrec_to_S (liftReadPrec (readS_to_Prec one) (readS_to_Prec (const many)))
  liftReadList one many = readPrec_to_S (list (readS_to_Prec (liftReadsPrec one many))) 0
  liftReadPrec one many = readS_to_Prec (liftReadsPrec (readPrec_to_S one) (readPrec_to_S many 0))
  liftReadListPrec one many = readS_to_Prec (\_ -> liftReadList (readPrec_to_S one) (readPrec_to_S many 0))

class Eq2 f where
  liftEq2 :: (a -> b -> Bool) -> (c -> d -> Bool) -> f a c -> f b d -> Bool

class Eq2 f => Ord2 f where
  liftCompare2 :: (a -> b -> Ordering) -> (c -> d -> Ordering) -> f a c -> f b d -> Ordering

class Show2 f where
  liftShowsPrec2
    :: (Int -> a -> ShowS) -> ([a] -> ShowS) -> (Int -> b -> ShowS) -> ([b] -> ShowS) -> Int -> f a b -> ShowS
  liftShowList2 :: (Int -> a -> ShowS) -> ([a] -> ShowS) -> (Int -> b -> ShowS) -> ([b] -> ShowS) -> [f a b] -> ShowS
  liftShowList2 a as b bs = showListWith (liftShowsPrec2 a as b bs 0)

class Read2 f where
  liftReadsPrec2 :: (Int -> ReadS a) -> ReadS [a] -> (Int -> ReadS b) -> ReadS [b] -> Int -> ReadS (f a b)
  liftReadList2 :: (Int -> ReadS a) -> ReadS [a] -> (Int -> ReadS b) -> ReadS [b] -> ReadS [f a b]
  liftReadPrec2 :: ReadPrec a -> ReadPrec [a] -> ReadPrec b -> ReadPrec [b] -> ReadPrec (f a b)
  liftReadListPrec2 :: ReadPrec a -> ReadPrec [a] -> ReadPrec b -> ReadPrec [b] -> ReadPrec [f a b]
  liftReadsPrec2 a as b bs = readPrec_to_S $
    liftReadPrec2 (readS_to_Prec a) (readS_to_Prec (const as)) (readS_to_Prec b) (readS_to_Prec (const bs))
  liftReadList2 a as b bs = readPrec_to_S (list (readS_to_Prec (liftReadsPrec2 a as b bs))) 0
  liftReadPrec2 a as b bs =
    readS_to_Prec (liftReadsPrec2 (readPrec_to_S a) (readPrec_to_S as 0) (readPrec_to_S b) (readPrec_to_S bs 0))
  liftReadListPrec2 a as b bs = readS_to_Prec $ \_ ->
    liftReadList2 (readPrec_to_S a) (readPrec_to_S as 0) (readPrec_to_S b) (readPrec_to_S bs 0)

-- The methods of the Prelude's classes, from these

eq1 :: (Eq1 f, Eq a) => f a -> f a -> Bool
eq1 = liftEq (==)

compare1 :: (Ord1 f, Ord a) => f a -> f a -> Ordering
compare1 = liftCompare compare

showsPrec1 :: (Show1 f, Show a) => Int -> f a -> ShowS
showsPrec1 = liftShowsPrec showsPrec showList

readsPrec1 :: (Read1 f, Read a) => Int -> ReadS (f a)
readsPrec1 = liftReadsPrec readsPrec readList

readPrec1 :: (Read1 f, Read a) => ReadPrec (f a)
readPrec1 = liftReadPrec readPrec readListPrec

eq2 :: (Eq2 f, Eq a, Eq b) => f a b -> f a b -> Bool
eq2 = liftEq2 (==) (==)

compare2 :: (Ord2 f, Ord a, Ord b) => f a b -> f a b -> Ordering
compare2 = liftCompare2 compare compare

showsPrec2 :: (Show2 f, Show a, Show b) => Int -> f a b -> ShowS
showsPrec2 = liftShowsPrec2 showsPrec showList showsPrec showList

readsPrec2 :: (Read2 f, Read a, Read b) => Int -> ReadS (f a b)
readsPrec2 = liftReadsPrec2 readsPrec readList readsPrec readList

readPrec2 :: (Read2 f, Read a, Read b) => ReadPrec (f a b)
readPrec2 = liftReadPrec2 readPrec readListPrec readPrec readListPrec

-- For writing instances

liftReadListDefault :: Read1 f => (Int -> ReadS a) -> ReadS [a] -> ReadS [f a]
liftReadListDefault one many = readPrec_to_S (liftReadListPrec (readS_to_Prec one) (readS_to_Prec (const many))) 0

liftReadListPrecDefault :: Read1 f => ReadPrec a -> ReadPrec [a] -> ReadPrec [f a]
liftReadListPrecDefault one many = list (liftReadPrec one many)

liftReadList2Default :: Read2 f => (Int -> ReadS a) -> ReadS [a] -> (Int -> ReadS b) -> ReadS [b] -> ReadS [f a b]
liftReadList2Default a as b bs = flip readPrec_to_S 0 $
  liftReadListPrec2 (readS_to_Prec a) (readS_to_Prec (const as)) (readS_to_Prec b) (readS_to_Prec (const bs))

liftReadListPrec2Default :: Read2 f => ReadPrec a -> ReadPrec [a] -> ReadPrec b -> ReadPrec [b] -> ReadPrec [f a b]
liftReadListPrec2Default a as b bs = list (liftReadPrec2 a as b bs)

showsUnaryWith :: (Int -> a -> ShowS) -> String -> Int -> a -> ShowS
showsUnaryWith field name precedence x = showParen (precedence > 10) (showString name . showChar ' ' . field 11 x)

showsBinaryWith :: (Int -> a -> ShowS) -> (Int -> b -> ShowS) -> String -> Int -> a -> b -> ShowS
showsBinaryWith first second name precedence x y =
  showParen (precedence > 10) (showString name . showChar ' ' . first 11 x . showChar ' ' . second 11 y)

-- | The argument is given the name of the constructor that was found.
readsData :: (String -> ReadS a) -> Int -> ReadS a
readsData fields precedence = readParen (precedence > 10) (\text -> lex text >>= uncurry fields)

readsUnaryWith :: (Int -> ReadS a) -> String -> (a -> t) -> String -> ReadS t
readsUnaryWith field name make found text = [(make x, rest) | found == name, (x, rest) <- field 11 text]

readsBinaryWith :: (Int -> ReadS a) -> (Int -> ReadS b) -> String -> (a -> b -> t) -> String -> ReadS t
readsBinaryWith first second name make found text =
  [(finish y, rest) | (finish, middle) <- readsUnaryWith first name make found text, (y, rest) <- second 11 middle]

readData :: ReadPrec a -> ReadPrec a
readData = parens . prec 10

readUnaryWith :: ReadPrec a -> String -> (a -> t) -> ReadPrec t
readUnaryWith field name make = expectP (Ident name) *> fmap make (step field)

readBinaryWith :: ReadPrec a -> ReadPrec b -> String -> (a -> b -> t) -> ReadPrec t
readBinaryWith first second name make = readUnaryWith first name make <*> step second

showsUnary :: Show a => String -> Int -> a -> ShowS
showsUnary = showsUnaryWith showsPrec

showsUnary1 :: (Show1 f, Show a) => String -> Int -> f a -> ShowS
showsUnary1 = showsUnaryWith showsPrec1

showsBinary1 :: (Show1 f, Show1 g, Show a) => String -> Int -> f a -> g a -> ShowS
showsBinary1 = showsBinaryWith showsPrec1 showsPrec1

readsUnary :: Read a => String -> (a -> t) -> String -> ReadS t
readsUnary = readsUnaryWith readsPrec

readsUnary1 :: (Read1 f, Read a) => String -> (f a -> t) -> String -> ReadS t
readsUnary1 = readsUnaryWith readsPrec1

readsBinary1 :: (Read1 f, Read1 g, Read a) => String -> (f a -> g a -> t) -> String -> ReadS t
readsBinary1 = readsBinaryWith readsPrec1 readsPrec1

-- Instances

instance Eq1 Maybe where
  liftEq same (Just x) (Just y) = same x y
  liftEq _ x y = null x && null y

instance Ord1 Maybe where
  liftCompare order (Just x) (Just y) = order x y
  liftCompare _ x y = compare (null y) (null x)

instance Show1 Maybe where
  liftShowsPrec one _ precedence = maybe (showString "Nothing") (showsUnaryWith one "Just" precedence)

instance Read1 Maybe where
  liftReadPrec one _ = parens (Nothing <$ expectP (Ident "Nothing")) <|> readData (readUnaryWith one "Just" Just)

instance Eq1 [] where
  liftEq same (x : xs) (y : ys) = same x y && liftEq same xs ys
  liftEq _ xs ys = null xs && null ys

instance Ord1 [] where
  liftCompare order (x : xs) (y : ys) = order x y <> liftCompare order xs ys
  liftCompare _ xs ys = compare (null ys) (null xs)

instance Show1 [] where liftShowsPrec _ many _ = many
instance Read1 [] where liftReadPrec _ many = many

instance Eq1 NonEmpty where liftEq same (x :| xs) (y :| ys) = liftEq same (x : xs) (y : ys)
instance Ord1 NonEmpty where liftCompare order (x :| xs) (y :| ys) = liftCompare order (x : xs) (y : ys)

instance Show1 NonEmpty where
  liftShowsPrec one many precedence (x :| xs) = showParen (precedence > 5) (one 6 x . showString " :| " . many xs)

instance Read1 NonEmpty where
  liftReadPrec one many = parens (prec 5 ((:|) <$> step one <* expectP (Symbol ":|") <*> step many))

instance Eq2 (,) where liftEq2 f g (a, b) (c, d) = f a c && g b d
instance Ord2 (,) where liftCompare2 f g (a, b) (c, d) = f a c <> g b d
instance Show2 (,) where liftShowsPrec2 f _ g _ _ (a, b) = showParen True (f 0 a . showChar ',' . g 0 b)
instance Read2 (,) where liftReadPrec2 f _ g _ = parens (paren ((,) <$> f <* expectP (Punc ",") <*> g))

instance Eq2 Either where
  liftEq2 f g x y = either (\a -> either (f a) (const False) y) (\b -> either (const False) (g b) y) x

instance Ord2 Either where
  liftCompare2 f g x y = either (\a -> either (f a) (const LT) y) (\b -> either (const GT) (g b) y) x

instance Show2 Either where
  liftShowsPrec2 f _ g _ precedence = either (showsUnaryWith f "Left" precedence) (showsUnaryWith g "Right" precedence)

instance Read2 Either where
  liftReadPrec2 f _ g _ = readData (readUnaryWith f "Left" Left <|> readUnaryWith g "Right" Right)

instance Eq2 Const where liftEq2 same _ (Const x) (Const y) = same x y
instance Ord2 Const where liftCompare2 order _ (Const x) (Const y) = order x y
instance Show2 Const where liftShowsPrec2 one _ _ _ precedence = showsUnaryWith one "Const" precedence . getConst
instance Read2 Const where liftReadPrec2 one _ _ _ = readData (readUnaryWith one "Const" Const)

instance Eq a => Eq1 ((,) a) where liftEq = liftEq2 (==)
instance Ord a => Ord1 ((,) a) where liftCompare = liftCompare2 compare
instance Show a => Show1 ((,) a) where liftShowsPrec = liftShowsPrec2 showsPrec showList
instance Read a => Read1 ((,) a) where liftReadPrec = liftReadPrec2 readPrec readListPrec

instance Eq a => Eq1 (Either a) where liftEq = liftEq2 (==)
instance Ord a => Ord1 (Either a) where liftCompare = liftCompare2 compare
instance Show a => Show1 (Either a) where liftShowsPrec = liftShowsPrec2 showsPrec showList
instance Read a => Read1 (Either a) where liftReadPrec = liftReadPrec2 readPrec readListPrec

instance Eq a => Eq1 (Const a) where liftEq = liftEq2 (==)
instance Ord a => Ord1 (Const a) where liftCompare = liftCompare2 compare
instance Show a => Show1 (Const a) where liftShowsPrec = liftShowsPrec2 showsPrec showList
instance Read a => Read1 (Const a) where liftReadPrec = liftReadPrec2 readPrec readListPrec

instance Eq1 Identity where liftEq same (Identity x) (Identity y) = same x y
instance Ord1 Identity where liftCompare order (Identity x) (Identity y) = order x y
instance Show1 Identity where liftShowsPrec one _ precedence (Identity x) = showsUnaryWith one "Identity" precedence x
instance Read1 Identity where liftReadPrec one _ = readData (readUnaryWith one "Identity" Identity)

instance Eq1 Down where liftEq same (Down x) (Down y) = same x y
instance Ord1 Down where liftCompare order (Down x) (Down y) = order x y
instance Show1 Down where liftShowsPrec one _ precedence (Down x) = showsUnaryWith one "Down" precedence x
instance Read1 Down where liftReadPrec one _ = readData (readUnaryWith one "Down" Down)

instance Eq1 Proxy where liftEq _ _ _ = True
instance Ord1 Proxy where liftCompare _ _ _ = EQ
instance Show1 Proxy where liftShowsPrec _ _ _ _ = showString "Proxy"
instance Read1 Proxy where liftReadPrec _ _ = parens (Proxy <$ expectP (Ident "Proxy"))

deriving instance Read a => Read (Solo a)
instance Eq1 Solo where liftEq same (Solo a) (Solo b) = same a b
instance Ord1 Solo where liftCompare order (Solo a) (Solo b) = order a b
instance Read1 Solo where liftReadsPrec one _ = readsData (readsUnaryWith one "Solo" Solo)
instance Show1 Solo where liftShowsPrec one _ precedence (Solo x) = showsUnaryWith one "Solo" precedence x
