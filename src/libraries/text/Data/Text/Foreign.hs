-- | Text to and from memory that C can address.
module Data.Text.Foreign
  ( I16, fromPtr, useAsPtr, asForeignPtr, peekCStringLen, withCStringLen, lengthWord16, unsafeCopyToPtr, dropWord16
  , takeWord16
  ) where

import Data.ByteString (packCStringLen, useAsCStringLen)
import qualified Data.Text.Array as Array
import Data.Text.Encoding (decodeUtf8, encodeUtf8)
import Data.Text.Internal.Storage (Text, fromParts, isLow, unitAt)
import Data.Text.Unsafe (lengthWord16)
import qualified Data.Text.Unsafe as Unsafe
import Foreign
import Foreign.C (CStringLen)

-- | A number of 16-bit units.
newtype I16 = I16 Int
  deriving (Eq, Ord, Show, Read, Bounded, Enum, Num, Real, Integral)

fromPtr :: Ptr Word16 -> I16 -> IO Text
fromPtr start (I16 count) = peekArray count start >>= \units ->
  return $! fromParts (Array.run (Array.new count >>= \array -> array <$ sequence_ (zipWith (Array.unsafeWrite array) [0 ..] units))) 0 count

unsafeCopyToPtr :: Text -> Ptr Word16 -> IO ()
unsafeCopyToPtr s start = pokeArray start [fromIntegral (unitAt s i) | i <- [0 .. lengthWord16 s - 1]]

asForeignPtr :: Text -> IO (ForeignPtr Word16, I16)
asForeignPtr s = do
  block <- mallocForeignPtrArray (lengthWord16 s)
  (block, I16 (lengthWord16 s)) <$ withForeignPtr block (unsafeCopyToPtr s)

useAsPtr :: Text -> (Ptr Word16 -> I16 -> IO a) -> IO a
useAsPtr s use = asForeignPtr s >>= \(block, count) -> withForeignPtr block (`use` count)

peekCStringLen :: CStringLen -> IO Text
peekCStringLen bytes = packCStringLen bytes >>= \s -> return $! decodeUtf8 s

withCStringLen :: Text -> (CStringLen -> IO a) -> IO a
withCStringLen = useAsCStringLen . encodeUtf8

takeWord16, dropWord16 :: I16 -> Text -> Text
takeWord16 count s = Unsafe.takeWord16 (boundary count s) s
dropWord16 count s = Unsafe.dropWord16 (boundary count s) s

-- | The first offset from this one on that does not split a character.
boundary :: I16 -> Text -> Int
boundary (I16 count) s
  | count <= 0 = 0
  | count >= lengthWord16 s = lengthWord16 s
  | otherwise = if isLow (unitAt s count) then count + 1 else count
