{-# LANGUAGE MagicHash, UnboxedTuples #-}
-- | Names of objects, by which to tell whether two are the same one.
module System.Mem.StableName (StableName, makeStableName, hashStableName, eqStableName) where

import GHC.Base

newtype StableName a = StableName Int
  deriving Eq

makeStableName :: a -> IO (StableName a)
makeStableName object = IO (\s -> case stableNameOf# object s of (# s', number #) -> (# s', StableName (I# number) #))

hashStableName :: StableName a -> Int
hashStableName (StableName number) = number

eqStableName :: StableName a -> StableName b -> Bool
eqStableName a b = hashStableName a == hashStableName b
