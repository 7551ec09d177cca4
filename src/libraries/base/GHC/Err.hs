{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | Raising errors from the modules that lie below the exception types.
module GHC.Err
  ( error, errorWithoutStackTrace, errorWithCallStack, undefined
  , divZeroError, overflowError, underflowError, ratioZeroDenominatorError, assertionError
  ) where

import GHC.CString ()
import GHC.Prim
import GHC.Stack.Types
import GHC.Types

-- | Stands for @SomeException@, which cannot be named yet.
data Thrown

foreign import link "GHC.Exception.errorCallException" errorCallException :: [Char] -> CallStack -> Thrown
foreign import link "GHC.Exception.divZeroException" divZeroException :: Thrown
foreign import link "GHC.Exception.overflowException" overflowException :: Thrown
foreign import link "GHC.Exception.underflowException" underflowException :: Thrown
foreign import link "GHC.Exception.ratioZeroDenomException" ratioZeroDenomException :: Thrown
foreign import link "GHC.IO.Exception.assertionException" assertionException :: CallStack -> Thrown

error :: HasCallStack => [Char] -> a
error message = raise# (errorCallException message callStack#)

errorWithoutStackTrace :: [Char] -> a
errorWithoutStackTrace message = raise# (errorCallException message EmptyCallStack)

errorWithCallStack :: CallStack -> [Char] -> a
errorWithCallStack stack message = raise# (errorCallException message stack)

undefined :: HasCallStack => a
undefined = raise# (errorCallException "Prelude.undefined" callStack#)

divZeroError, overflowError, underflowError, ratioZeroDenominatorError :: a
divZeroError = raise# divZeroException
overflowError = raise# overflowException
underflowError = raise# underflowException
ratioZeroDenominatorError = raise# ratioZeroDenomException

assertionError :: CallStack -> a
assertionError stack = raise# (assertionException stack)
