{-# LANGUAGE MagicHash, NoImplicitPrelude, ScopedTypeVariables #-}

-- | Making a dictionary at run time.
module GHC.Dictionary (withMethod) where

import GHC.Prim (unsafeCoerce#)

data Awaiting c r = Awaiting (c => r)

-- | Has the layout of the dictionary of a class with one method and no superclass.
data Dictionary method = Dictionary method

data Explicit method r = Explicit (Dictionary method -> r)

-- | The class must be of that sort, and the value of its method's type.
withMethod :: forall c method r. method -> (c => r) -> r
withMethod method body = supply (Awaiting body :: Awaiting c r) (Dictionary method)

supply :: Awaiting c r -> Dictionary method -> r
supply awaiting = case unsafeCoerce# awaiting of Explicit body -> body
{-# NOINLINE supply #-}
