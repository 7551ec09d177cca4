-- | Throwing, catching and masking exceptions, and those that the library defines.
module Control.Exception (module Control.Exception.Base, Handler (..), catches, interruptible, allowInterrupt) where

import Control.Exception.Base hiding
  (FixIOException (..), noMethodBindingError, patError, recConError, recSelError, typeError)
import GHC.IO (catchTraced, interruptible, rethrow)

data Handler a = forall e. Exception e => Handler (e -> IO a)

instance Functor Handler where
  fmap f (Handler handler) = Handler (fmap f . handler)

-- | The first handler that fits is run; the others do not see what it throws.
catches :: IO a -> [Handler a] -> IO a
catches action handlers = catchTraced action $ \thrown trail ->
  foldr (\(Handler handler) others -> maybe others handler (fromException thrown)) (rethrow thrown trail) handlers

allowInterrupt :: IO ()
allowInterrupt = interruptible (return ())
