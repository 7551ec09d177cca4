-- | Results that stand for failure, as exceptions.
module Foreign.Marshal.Error (throwIf, throwIf_, throwIfNeg, throwIfNeg_, throwIfNull, void) where

import GHC.Ptr

throwIf :: (a -> Bool) -> (a -> String) -> IO a -> IO a
throwIf hasFailed describe call = do
  result <- call
  if hasFailed result then ioError (userError (describe result)) else return result

throwIf_ :: (a -> Bool) -> (a -> String) -> IO a -> IO ()
throwIf_ hasFailed describe = void . throwIf hasFailed describe

throwIfNeg :: (Ord a, Num a) => (a -> String) -> IO a -> IO a
throwIfNeg = throwIf (< 0)

throwIfNeg_ :: (Ord a, Num a) => (a -> String) -> IO a -> IO ()
throwIfNeg_ = throwIf_ (< 0)

throwIfNull :: String -> IO (Ptr a) -> IO (Ptr a)
throwIfNull = throwIf (== nullPtr) . const

void :: IO a -> IO ()
void = (() <$)
