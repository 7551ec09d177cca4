-- | Strings as C holds them, a byte to a character.
module Foreign.C.String
  ( CString, CStringLen, peekCAString, peekCAStringLen, newCAString, withCAString, castCharToCChar, castCCharToChar
  ) where

import Data.Word (Word8)
import Foreign.C.Types
import Foreign.Marshal.Array
import Foreign.Ptr

type CString = Ptr CChar
type CStringLen = (Ptr CChar, Int)

castCharToCChar :: Char -> CChar
castCharToCChar = fromIntegral . fromEnum

castCCharToChar :: CChar -> Char
castCCharToChar c = toEnum (fromIntegral (fromIntegral c :: Word8))

peekCAString :: CString -> IO String
peekCAString text = map castCCharToChar <$> peekArray0 0 text

peekCAStringLen :: CStringLen -> IO String
peekCAStringLen (text, size) = map castCCharToChar <$> peekArray size text

newCAString :: String -> IO CString
newCAString = newArray0 0 . map castCharToCChar

withCAString :: String -> (CString -> IO a) -> IO a
withCAString = withArray0 0 . map castCharToCChar
