{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | What the code of a foreign import uses. See Note [Calling C].
module GHC.Foreign.Calls (symbol, value, newCallback, freeHaskellFunPtr, callbackAction) where

import GHC.Base
import GHC.Ptr
import GHC.Stable

symbol :: Addr# -> Addr#
symbol name = case foreignSymbol# name of
  address | isTrue# (eqAddr# address nullAddr#) -> case missing "function or variable" name of () -> address
          | otherwise -> address

value :: Addr# -> Char# -> Int#
value name letter = case foreignValue# name letter of
  (# 0#, bits #) -> case missing "variable or known macro" name of () -> bits
  (# _, bits #) -> bits

missing :: String -> Addr# -> ()
missing what name = errorWithoutStackTrace $
  "foreign import: there is no C " ++ what ++ " called '" ++ unpackCString# name
    ++ "'; name its library in extra-libraries, or its file in c-sources"
{-# NOINLINE missing #-}

newCallback :: Addr# -> IO a -> IO (FunPtr b)
newCallback signature action = newStablePtr action >>= \(StablePtr pointer) ->
  IO (\s -> case newCallback# signature pointer s of (# s', address #) -> (# s', FunPtr address #))

freeHaskellFunPtr :: FunPtr a -> IO ()
freeHaskellFunPtr (FunPtr address) =
  IO (\s -> case freeCallback# address s of (# s', i #) -> unIO (freeStablePtr (StablePtr (intToStablePtr# i))) s')

-- | All that the thread of a callback has to do.
callbackAction :: IO a
callbackAction = join $
  IO (\s -> case callbackArgument# 0# s of (# s', i #) -> unIO (deRefStablePtr (StablePtr (intToStablePtr# i))) s')
