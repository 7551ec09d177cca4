{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | The type of the error number in an 'IOError', which the Prelude needs. Its other instances, and those of 'Int32',
-- need the Prelude, and are in "Foreign.C.Types" and "GHC.Int".
module GHC.IO.Errno (CInt (..), Int32 (..), errnoOf) where

import GHC.Base

data Int32 = I32# Int#

newtype CInt = CInt Int32

instance Eq CInt where
  CInt (I32# a) == CInt (I32# b) = I# a == I# b

errnoOf :: Int -> CInt
errnoOf (I# number) = CInt (I32# number)
