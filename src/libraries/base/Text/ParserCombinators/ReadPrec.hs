{-# LANGUAGE NoImplicitPrelude #-}

-- | Parsers that know the precedence of their context.
module Text.ParserCombinators.ReadPrec
  ( ReadPrec, Prec, minPrec, lift, prec, step, reset, get, look, (+++), (<++), pfail, choice
  , readPrec_to_P, readP_to_Prec, readPrec_to_S, readS_to_Prec
  ) where

import Control.Monad.Fail
import GHC.Base
import GHC.List
import GHC.Num
import GHC.Read
import Text.ParserCombinators.ReadP (ReadP, readP_to_S, readS_to_P)

infixr 5 +++, <++

type Prec = Int

instance Functor ReadPrec where
  fmap = liftM

instance Applicative ReadPrec where
  pure x = ReadPrec (\_ text -> [(x, text)])
  (<*>) = ap

instance Monad ReadPrec where
  ReadPrec parser >>= next = ReadPrec $ \level text ->
    concat [readPrec_to_S (next x) level rest | (x, rest) <- parser level text]

instance MonadFail ReadPrec where
  fail _ = pfail

instance Alternative ReadPrec where
  empty = pfail
  (<|>) = (+++)

instance MonadPlus ReadPrec

minPrec :: Prec
minPrec = 0

-- | Fails in a context that binds tighter than the given level, and otherwise runs the parser at that level.
prec :: Prec -> ReadPrec a -> ReadPrec a
prec own parser = ReadPrec (\level text -> if level <= own then readPrec_to_S parser own text else [])

step, reset :: ReadPrec a -> ReadPrec a
step parser = ReadPrec (\level -> readPrec_to_S parser (level + 1))
reset parser = ReadPrec (\_ -> readPrec_to_S parser minPrec)

get :: ReadPrec Char
get = ReadPrec (\_ text -> [(c, rest) | c : rest <- [text]])

look :: ReadPrec String
look = ReadPrec (\_ text -> [(text, text)])

pfail :: ReadPrec a
pfail = ReadPrec (\_ _ -> [])

-- | The results of both, or of the right one only if the left one has none.
(+++), (<++) :: ReadPrec a -> ReadPrec a -> ReadPrec a
left +++ right = ReadPrec (\level text -> readPrec_to_S left level text ++ readPrec_to_S right level text)
left <++ right = ReadPrec $ \level text -> case readPrec_to_S left level text of
  [] -> readPrec_to_S right level text
  parses -> parses

choice :: [ReadPrec a] -> ReadPrec a
choice = foldr (+++) pfail

lift :: ReadP a -> ReadPrec a
lift parser = readP_to_Prec (const parser)

readPrec_to_S :: ReadPrec a -> Int -> ReadS a
readPrec_to_S (ReadPrec parser) = parser

readS_to_Prec :: (Int -> ReadS a) -> ReadPrec a
readS_to_Prec = ReadPrec

readPrec_to_P :: ReadPrec a -> Int -> ReadP a
readPrec_to_P parser level = readS_to_P (readPrec_to_S parser level)

readP_to_Prec :: (Int -> ReadP a) -> ReadPrec a
readP_to_Prec parser = ReadPrec (\level -> readP_to_S (parser level))
