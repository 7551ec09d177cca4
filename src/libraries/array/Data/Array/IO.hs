-- | Mutable arrays in the IO monad.
module Data.Array.IO (IOArray, IOUArray, module Data.Array.MArray, hGetArray, hPutArray) where

import Control.Monad (forM_, when)
import Data.Array.Base (getNumElements, unsafeRead, unsafeWrite)
import Data.Array.Internal.Mutable (IOArray)
import Data.Array.Internal.Unboxed (IOUArray)
import Data.Array.MArray
import Foreign (Ptr, Word8, allocaBytes, peekElemOff, pokeElemOff)
import GHC.IO.Exception (IOErrorType (InvalidArgument))
import System.IO (Handle, hGetBuf, hPutBuf)
import System.IO.Error (ioeSetErrorString, mkIOError)

hGetArray :: Handle -> IOUArray Int Word8 -> Int -> IO Int
hGetArray handle bytes wanted = withBlock "hGetArray" handle bytes wanted $ \block -> do
  count <- hGetBuf handle block wanted
  count <$ forM_ [0 .. count - 1] (\i -> peekElemOff block i >>= unsafeWrite bytes i)

hPutArray :: Handle -> IOUArray Int Word8 -> Int -> IO ()
hPutArray handle bytes count = withBlock "hPutArray" handle bytes count $ \block ->
  forM_ [0 .. count - 1] (\i -> unsafeRead bytes i >>= pokeElemOff block i) >> hPutBuf handle block count

withBlock :: String -> Handle -> IOUArray Int Word8 -> Int -> (Ptr Word8 -> IO a) -> IO a
withBlock operation handle bytes count use = do
  size <- getNumElements bytes
  when (count < 0 || count > size) $ ioError $
    mkIOError InvalidArgument operation (Just handle) Nothing `ioeSetErrorString` ("illegal buffer size " ++ showsPrec 9 count "")
  allocaBytes count use
