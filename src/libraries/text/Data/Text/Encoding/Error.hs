-- | What to do with bytes that are not text.
module Data.Text.Encoding.Error
  (UnicodeException (..), OnDecodeError, strictDecode, lenientDecode, ignore, replace) where

import Control.Exception (Exception, throw)
import Data.Word (Word8)
import Numeric (showHex)

data UnicodeException = DecodeError String (Maybe Word8)
  deriving (Eq)

instance Show UnicodeException where
  show (DecodeError complaint Nothing) = "Cannot decode input: " ++ complaint
  show (DecodeError complaint (Just byte)) = "Cannot decode byte '\\x" ++ showHex byte "': " ++ complaint

instance Exception UnicodeException

type OnDecodeError = String -> Maybe Word8 -> Maybe Char

strictDecode, lenientDecode, ignore :: OnDecodeError
strictDecode complaint byte = throw (DecodeError complaint byte)
lenientDecode = replace '\xFFFD'
ignore _ _ = Nothing

replace :: Char -> OnDecodeError
replace c _ _ = Just c
