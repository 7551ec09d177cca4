{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | The call sites that 'HasCallStack' records, and the cost-centre stacks that the runtime does.
module GHC.Stack
  ( HasCallStack, CallStack, SrcLoc (..), callStack, emptyCallStack, freezeCallStack, fromCallSiteList, getCallStack
  , popCallStack, pushCallStack, prettyCallStack, prettySrcLoc, withFrozenCallStack
  , currentCallStack, whoCreated, renderStack
  ) where

import GHC.Exception (prettyCallStack, prettySrcLoc)
import GHC.IO (IO (..))
import GHC.IO.Bytes (Name (..), decodeName)
import GHC.Prim (birthStack#, currentStack#, unsafeCoerce#)
import GHC.Stack.Types

-- | The cost centres of the current stack, outermost first.
currentCallStack :: IO [String]
currentCallStack = IO (\s -> case currentStack# s of (# s', text #) -> (# s', Name text #)) >>= costCentres

-- | The stack on which the argument was made. It is not evaluated.
whoCreated :: a -> IO [String]
whoCreated x = IO (\s -> case birthStack# x s of (# s', text #) -> (# s', Name text #)) >>= costCentres

costCentres :: Name -> IO [String]
costCentres text = lines <$> decodeName text

renderStack :: [String] -> String
renderStack centres = "CallStack (from -prof):" ++ concatMap ("\n  " ++) (reverse centres)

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
