{-# LANGUAGE MagicHash #-}

-- | The call sites that 'HasCallStack' records.
module GHC.Stack
  ( HasCallStack, CallStack, SrcLoc (..), callStack, emptyCallStack, freezeCallStack, fromCallSiteList, getCallStack
  , popCallStack, pushCallStack, prettyCallStack, prettySrcLoc, withFrozenCallStack
  ) where

import GHC.Exception (prettyCallStack, prettySrcLoc)
import GHC.Prim (unsafeCoerce#)
import GHC.Stack.Types

popCallStack :: CallStack -> CallStack
popCallStack (PushCallStack _ _ stack) = stack
popCallStack stack = stack

-- | The stack of the function that asks, without this call.
callStack :: HasCallStack => CallStack
callStack = popCallStack callStack#

-- | Runs the argument with a stack to which no call is added.
withFrozenCallStack :: HasCallStack => (HasCallStack => a) -> a
withFrozenCallStack body = supply (Awaiting body) (Dictionary (freezeCallStack (popCallStack callStack#)))

data Awaiting a = Awaiting (HasCallStack => a)

-- | Has the layout of the dictionary of 'HasCallStack'.
data Dictionary = Dictionary CallStack

data Explicit a = Explicit (Dictionary -> a)

supply :: Awaiting a -> Dictionary -> a
supply awaiting = case unsafeCoerce# awaiting of Explicit body -> body
{-# NOINLINE supply #-}
