{-# LANGUAGE NoImplicitPrelude #-}

-- | What every module imports unless it says otherwise.
module Prelude
  ( -- * Basic types
    Bool (..), (&&), (||), not, otherwise, Maybe (..), maybe, Either (..), either, Ordering (..), Char, String
  , fst, snd, curry, uncurry

    -- * Basic classes
  , Eq (..), Ord (..), Enum (..), Bounded (..), Semigroup ((<>)), Monoid (..)

    -- * Numbers
  , Int, Integer, Float, Double, Rational, Word
  , Num ((+), (-), (*), negate, abs, signum, fromInteger), Integral (quot, rem, div, mod, quotRem, divMod, toInteger)
  , Real (toRational), Fractional ((/), recip, fromRational), RealFrac (..)
  , Floating (pi, exp, log, sqrt, (**), logBase, sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, asinh, acosh, atanh)
  , RealFloat
      ( floatRadix, floatDigits, floatRange, decodeFloat, encodeFloat, exponent, significand, scaleFloat
      , isNaN, isInfinite, isDenormalized, isNegativeZero, isIEEE, atan2
      )
  , subtract, even, odd, gcd, lcm, (^), (^^), fromIntegral, realToFrac

    -- * Functors, folds and traversals
  , Functor (..), (<$>), Applicative (pure, (<*>), (*>), (<*)), Monad (..), MonadFail (..), mapM_, sequence_, (=<<)
  , Foldable (elem, foldMap, foldr, foldl, foldr1, foldl1, maximum, minimum, product, sum, null, length)
  , Traversable (..)

    -- * Functions
  , id, const, (.), flip, ($), until, asTypeOf, error, errorWithoutStackTrace, undefined, seq, ($!)

    -- * Lists
  , map, (++), filter, head, last, tail, init, (!!), reverse, and, or, any, all, concat, concatMap
  , scanl, scanl1, scanr, scanr1, iterate, repeat, replicate, cycle
  , take, drop, takeWhile, dropWhile, span, break, splitAt, notElem, lookup
  , zip, zip3, zipWith, zipWith3, unzip, unzip3, lines, words, unlines, unwords

    -- * Text
  , ShowS, Show (..), shows, showChar, showString, showParen
  , ReadS, Read (readsPrec, readList), reads, readParen, read, lex

    -- * Input and output
  , IO, putChar, putStr, putStrLn, print, getChar, getLine, getContents, interact
  , FilePath, readFile, writeFile, appendFile, readIO, readLn, IOError, ioError, userError
  ) where

import Control.Exception.Base ()
import Control.Monad
import Data.Either
import Data.Foldable
import Data.List
import Data.Maybe
import Data.Traversable
import Data.Tuple
import GHC.Base hiding (foldr)
import GHC.Enum
import GHC.Float.Instances
import GHC.Ix ()
import GHC.Monoid
import GHC.Num
import GHC.Real
import GHC.Show
import System.IO
import System.IO.Error
import Text.Read
