{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | String literals, which the compiler stores as UTF-8 with NUL written as C0 80.
module GHC.CString (unpackCString#, unpackAppendCString#) where

import GHC.Prim
import GHC.Types

unpackCString# :: Addr# -> [Char]
unpackCString# text = unpackFrom text 0# []
{-# NOINLINE unpackCString# #-}

unpackAppendCString# :: Addr# -> [Char] -> [Char]
unpackAppendCString# text rest = unpackFrom text 0# rest
{-# NOINLINE unpackAppendCString# #-}

unpackFrom :: Addr# -> Int# -> [Char] -> [Char]
unpackFrom text i rest = case ord# (indexCharOffAddr# text i) of
  0# -> rest
  byte
    | isTrue# (byte <# 0x80#) -> C# (chr# byte) : unpackFrom text (i +# 1#) rest
    | isTrue# (byte <# 0xE0#) -> continue text (i +# 1#) 1# (byte -# 0xC0#) rest
    | isTrue# (byte <# 0xF0#) -> continue text (i +# 1#) 2# (byte -# 0xE0#) rest
    | True -> continue text (i +# 1#) 3# (byte -# 0xF0#) rest

-- | Adds the given number of continuation bytes to a code point.
continue :: Addr# -> Int# -> Int# -> Int# -> [Char] -> [Char]
continue text i 0# code rest = C# (chr# code) : unpackFrom text i rest
continue text i count code rest =
  continue text (i +# 1#) (count -# 1#) (code *# 64# +# ord# (indexCharOffAddr# text i) -# 0x80#) rest
