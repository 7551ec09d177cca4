{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | What the code of a foreign import or export uses. See Note [Calling C].
module GHC.Foreign.Calls (symbol, value, newCallback, freeHaskellFunPtr, callbackAction, exportAs, thenRun) where

import GHC.Base
import GHC.IO (unsafePerformIO)
import GHC.IORef
import GHC.Ptr
import GHC.Stable

symbol :: Addr# -> Addr#
symbol name = case foreignSymbol# name of
  address | isTrue# (eqAddr# address nullAddr#) -> exported name
          | otherwise -> address

exported :: Addr# -> Addr#
exported name = case unsafePerformIO (lookup (unpackCString# name) <$> readIORef exports) of
  Just (FunPtr address) -> address
  Nothing -> case missing "function or variable" name of () -> name
{-# NOINLINE exported #-}

exports :: IORef [(String, FunPtr ())]
exports = unsafePerformIO (newIORef [])
{-# NOINLINE exports #-}

-- | Given the C name, and that of the pointer through which C code calls it. See Note [Exports to C].
exportAs :: Addr# -> Addr# -> (f -> IO (FunPtr ())) -> f -> IO ()
exportAs name pointerName wrap function = do
  callback@(FunPtr address) <- wrap function
  readIORef exports >>= writeIORef exports . ((unpackCString# name, callback) :)
  case foreignSymbol# pointerName of
    pointer | isTrue# (eqAddr# pointer nullAddr#) -> return ()
            | otherwise -> IO (\s -> (# writeAddrOffAddr# pointer 0# address s, () #))

thenRun :: IO () -> IO a -> IO a
thenRun = (>>)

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
newCallback signature action = freeReleased >> newStablePtr action >>= \(StablePtr pointer) ->
  IO (\s -> case newCallback# signature pointer s of (# s', address #) -> (# s', FunPtr address #))

-- | One that C has given to @hs_free_fun_ptr@, or null.
foreign import ccall unsafe "mpicensus_released_fun_ptr" takeReleased :: IO (FunPtr ())

freeReleased :: IO ()
freeReleased = takeReleased >>= \released -> when (released /= nullFunPtr) (freeHaskellFunPtr released >> freeReleased)

freeHaskellFunPtr :: FunPtr a -> IO ()
freeHaskellFunPtr (FunPtr address) =
  IO (\s -> case freeCallback# address s of (# s', i #) -> unIO (freeStablePtr (StablePtr (intToStablePtr# i))) s')

-- | All that the thread of a callback has to do.
callbackAction :: IO a
callbackAction = join $
  IO (\s -> case callbackArgument# 0# s of (# s', i #) -> unIO (deRefStablePtr (StablePtr (intToStablePtr# i))) s')
