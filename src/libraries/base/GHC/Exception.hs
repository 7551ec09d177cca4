{-# LANGUAGE MagicHash, NoImplicitPrelude, PatternSynonyms #-}

-- | The class of exceptions, and those that pure code raises.
module GHC.Exception
  ( Exception (..), SomeException (..), throw, ErrorCall (.., ErrorCall), ArithException (..)
  , errorCallException, divZeroException, overflowException, underflowException, ratioZeroDenomException
  , prettyCallStack, prettySrcLoc
  ) where

import Data.Typeable.Internal
import GHC.Base
import GHC.List
import GHC.Show
import GHC.Stack.Types
import GHC.Tuple ()

data SomeException = forall e. Exception e => SomeException e

class (Typeable e, Show e) => Exception e where
  toException :: e -> SomeException
  fromException :: SomeException -> Maybe e
  displayException :: e -> String
  toException = SomeException
  fromException (SomeException e) = cast e
  displayException = show

instance Show SomeException where
  showsPrec level (SomeException e) = showsPrec level e

instance Exception SomeException where
  toException = id
  fromException = Just
  displayException (SomeException e) = displayException e

throw :: Exception e => e -> a
throw e = raise# (toException e)

data ErrorCall = ErrorCallWithLocation String String
  deriving (Eq, Ord)

pattern ErrorCall :: String -> ErrorCall
pattern ErrorCall message <- ErrorCallWithLocation message _
  where
    ErrorCall message = ErrorCallWithLocation message ""

instance Show ErrorCall where
  showsPrec _ (ErrorCallWithLocation message place) =
    showString message . if null place then id else showChar '\n' . showString place

instance Exception ErrorCall

errorCallException :: String -> CallStack -> SomeException
errorCallException message stack = toException (ErrorCallWithLocation message (prettyCallStack stack))

instance Show CallStack where
  showsPrec _ = shows . getCallStack

prettyCallStack :: CallStack -> String
prettyCallStack stack = case getCallStack stack of
  [] -> ""
  sites -> "CallStack (from HasCallStack):" ++ concatMap site sites
  where
    site (function, place) = "\n  " ++ function ++ ", called at " ++ prettySrcLoc place

prettySrcLoc :: SrcLoc -> String
prettySrcLoc (SrcLoc package home file line column _ _) =
  concat [file, ":", show line, ":", show column, " in ", package, ":", home]

data ArithException = Overflow | Underflow | LossOfPrecision | DivideByZero | Denormal | RatioZeroDenominator
  deriving (Eq, Ord)

instance Show ArithException where
  showsPrec _ e = showString $ case e of
    Overflow -> "arithmetic overflow"
    Underflow -> "arithmetic underflow"
    LossOfPrecision -> "loss of precision"
    DivideByZero -> "divide by zero"
    Denormal -> "denormal"
    RatioZeroDenominator -> "Ratio has zero denominator"

instance Exception ArithException

divZeroException, overflowException, underflowException, ratioZeroDenomException :: SomeException
divZeroException = toException DivideByZero
overflowException = toException Overflow
underflowException = toException Underflow
ratioZeroDenomException = toException RatioZeroDenominator
