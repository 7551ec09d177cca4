{-# LANGUAGE MagicHash, UnboxedTuples #-}
-- | Strings as C holds them: in UTF-8, a byte to a character (@CA@), or wide (@CW@).
module Foreign.C.String
  ( CString, CStringLen, peekCString, peekCStringLen, newCString, newCStringLen, withCString, withCStringLen
  , peekCAString, peekCAStringLen, newCAString, newCAStringLen, withCAString, withCAStringLen
  , CWString, CWStringLen, peekCWString, peekCWStringLen, newCWString, newCWStringLen, withCWString, withCWStringLen
  , charIsRepresentable, castCharToCChar, castCCharToChar, castCharToCUChar, castCUCharToChar, castCharToCSChar
  , castCSCharToChar
  ) where

import Foreign.C.Types
import Foreign.Marshal.Alloc
import Foreign.Marshal.Array
import Foreign.Storable
import GHC.Base
import GHC.IO.Bytes (Name (..), decodeName, encodeName, isSurrogate)
import GHC.Ptr

type CString = Ptr CChar
type CStringLen = (Ptr CChar, Int)
type CWString = Ptr CWchar
type CWStringLen = (Ptr CWchar, Int)

peekCString :: CString -> IO String
peekCString text = lengthArray0 0 text >>= \size -> peekCStringLen (text, size)

peekCStringLen :: CStringLen -> IO String
peekCStringLen (Ptr address, size) = case max 0 size of
  I# count -> IO $ \s -> case newByteArray# count s of
    (# s', array #) -> case unsafeFreezeByteArray# array (copyAddrToByteArray# address array 0# count s') of
      (# s'', name #) -> unIO (decodeName (Name name)) s''

-- | Given how to get a block of a size. A NUL follows the text.
encoded :: (Int -> (CString -> IO a) -> IO a) -> String -> (CStringLen -> IO a) -> IO a
encoded withBlock text use = encodeName text >>= \(Name name) ->
  let size = I# (sizeofByteArray# name)
   in withBlock (size + 1) $ \block@(Ptr address) -> do
        IO (\s -> (# copyByteArrayToAddr# name 0# address (sizeofByteArray# name) s, () #))
        pokeElemOff block size 0
        use (block, size)

newCString :: String -> IO CString
newCString text = fst <$> newCStringLen text

newCStringLen :: String -> IO CStringLen
newCStringLen text = encoded (\size -> (mallocBytes size >>=)) text return

withCString :: String -> (CString -> IO a) -> IO a
withCString text use = withCStringLen text (use . fst)

withCStringLen :: String -> (CStringLen -> IO a) -> IO a
withCStringLen = encoded allocaBytes

charIsRepresentable :: Char -> IO Bool
charIsRepresentable = return . not . isSurrogate . ord

castCharToCChar :: Char -> CChar
castCharToCChar = fromIntegral . ord

castCCharToChar :: CChar -> Char
castCCharToChar = castCUCharToChar . fromIntegral

castCharToCSChar :: Char -> CSChar
castCharToCSChar = fromIntegral . ord

castCSCharToChar :: CSChar -> Char
castCSCharToChar = castCUCharToChar . fromIntegral

castCharToCUChar :: Char -> CUChar
castCharToCUChar = fromIntegral . ord

castCUCharToChar :: CUChar -> Char
castCUCharToChar = unsafeChr . fromIntegral

peekCAString :: CString -> IO String
peekCAString text = map castCCharToChar <$> peekArray0 0 text

peekCAStringLen :: CStringLen -> IO String
peekCAStringLen (text, size) = map castCCharToChar <$> peekArray size text

newCAString :: String -> IO CString
newCAString = newArray0 0 . map castCharToCChar

newCAStringLen :: String -> IO CStringLen
newCAStringLen text = (\block -> (block, length text)) <$> newCAString text

withCAString :: String -> (CString -> IO a) -> IO a
withCAString = withArray0 0 . map castCharToCChar

withCAStringLen :: String -> (CStringLen -> IO a) -> IO a
withCAStringLen text use = withArrayLen (map castCharToCChar text) (\size block -> use (block, size))

peekCWString :: CWString -> IO String
peekCWString text = map (unsafeChr . fromIntegral) <$> peekArray0 0 text

peekCWStringLen :: CWStringLen -> IO String
peekCWStringLen (text, size) = map (unsafeChr . fromIntegral) <$> peekArray size text

newCWString :: String -> IO CWString
newCWString = newArray0 0 . map (fromIntegral . ord)

newCWStringLen :: String -> IO CWStringLen
newCWStringLen text = (\block -> (block, length text)) <$> newCWString text

withCWString :: String -> (CWString -> IO a) -> IO a
withCWString = withArray0 0 . map (fromIntegral . ord)

withCWStringLen :: String -> (CWStringLen -> IO a) -> IO a
withCWStringLen text use = withArrayLen (map (fromIntegral . ord) text) (\size block -> use (block, size))
