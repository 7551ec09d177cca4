-- | Copies between a string of bytes and C's strings.
module Data.ByteString.Internal.CStrings (packCString, packCStringLen, useAsCString, useAsCStringLen) where

import Data.ByteString.Internal
import Data.ByteString.Unsafe (unsafeUseAsCStringLen)
import Foreign
import Foreign.C.String

packCString :: CString -> IO ByteString
packCString start = lengthArray0 0 start >>= \count -> packCStringLen (start, count)

packCStringLen :: CStringLen -> IO ByteString
packCStringLen (start, count)
  | count < 0 = ioError (userError ("Data.ByteString.packCStringLen: negative length: " ++ show count))
  | otherwise = create count (\target -> copyBytes target (castPtr start) count)

useAsCString :: ByteString -> (CString -> IO a) -> IO a
useAsCString s use = useAsCStringLen s (use . fst)

-- | The copy ends in a NUL, which is not counted.
useAsCStringLen :: ByteString -> (CStringLen -> IO a) -> IO a
useAsCStringLen s use = unsafeUseAsCStringLen s $ \(source, count) -> allocaBytes (count + 1) $ \copy -> do
  copyBytes copy source count
  pokeElemOff copy count 0
  use (copy, count)
