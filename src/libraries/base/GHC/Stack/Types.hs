{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | Call stacks as the type checker builds them for 'HasCallStack'.
module GHC.Stack.Types
  ( CallStack (..), HasCallStack (..), SrcLoc (..)
  , emptyCallStack, freezeCallStack, fromCallSiteList, getCallStack, pushCallStack, pushCallSite#
  ) where

import GHC.CString
import GHC.Classes
import GHC.Prim
import GHC.Types

-- | The checker answers each use with the caller's own stack, or the empty one, plus the place of the call.
class HasCallStack where
  callStack# :: CallStack

data CallStack
  = EmptyCallStack
  | PushCallStack [Char] SrcLoc CallStack
  | FreezeCallStack CallStack

data SrcLoc = SrcLoc
  { srcLocPackage :: [Char]
  , srcLocModule :: [Char]
  , srcLocFile :: [Char]
  , srcLocStartLine :: Int
  , srcLocStartCol :: Int
  , srcLocEndLine :: Int
  , srcLocEndCol :: Int
  }
  deriving (Eq)

emptyCallStack :: CallStack
emptyCallStack = EmptyCallStack

-- | Pushing onto a frozen stack does nothing.
freezeCallStack :: CallStack -> CallStack
freezeCallStack = FreezeCallStack

pushCallStack :: ([Char], SrcLoc) -> CallStack -> CallStack
pushCallStack (function, place) stack = case stack of
  FreezeCallStack _ -> stack
  _ -> PushCallStack function place stack

pushCallSite# :: Addr# -> Addr# -> Addr# -> Int# -> Int# -> Int# -> Int# -> CallStack -> CallStack
pushCallSite# function inModule file line column endLine endColumn stack =
  pushCallStack (unpackCString# function, place) stack
  where
    place = SrcLoc (unpackCString# "main"#) (unpackCString# inModule) (unpackCString# file)
                   (I# line) (I# column) (I# endLine) (I# endColumn)
{-# NOINLINE pushCallSite# #-}

-- | The most recent call comes first.
getCallStack :: CallStack -> [([Char], SrcLoc)]
getCallStack EmptyCallStack = []
getCallStack (PushCallStack function place stack) = (function, place) : getCallStack stack
getCallStack (FreezeCallStack stack) = getCallStack stack

fromCallSiteList :: [([Char], SrcLoc)] -> CallStack
fromCallSiteList [] = EmptyCallStack
fromCallSiteList ((function, place) : sites) = PushCallStack function place (fromCallSiteList sites)
