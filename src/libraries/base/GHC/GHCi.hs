-- | The monads that an interpreter may run statements in.
module GHC.GHCi (GHCiSandboxIO (..), NoIO) where

class Monad m => GHCiSandboxIO m where
  ghciStepIO :: m a -> IO a

newtype NoIO a = NoIO (IO a)
  deriving (Functor, Applicative, Monad)

instance GHCiSandboxIO IO where
  ghciStepIO = id

instance GHCiSandboxIO NoIO where
  ghciStepIO (NoIO action) = action
