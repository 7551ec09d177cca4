-- | What to do with bytes that are not text.
module Data.Text.Encoding.Error
  (UnicodeException (..), OnError, OnDecodeError, strictDecode, lenientDecode, ignore, replace) where

import Control.DeepSeq (NFData (..))
import Control.Exception (Exception, throw)
import Data.Word (Word8)
import Numeric (showHex)

data UnicodeException = DecodeError String (Maybe Word8)
  deriving (Eq)

instance Show UnicodeException where
  show (DecodeError complaint Nothing) = "Cannot decode input: " ++ complaint
  show (DecodeError complaint (Just byte)) = "Cannot decode byte '\\x" ++ showHex byte "': " ++ complaint

instance Exception UnicodeException

instance NFData UnicodeException where
  rnf (DecodeError complaint byte) = rnf (complaint, byte)

type OnError a b = String -> Maybe a -> Maybe b

type OnDecodeError = OnError Word8 Char

strictDecode, lenientDecode :: OnDecodeError
strictDecode complaint byte = throw (DecodeError complaint byte)
lenientDecode = replace '\xFFFD'

ignore :: OnError a b
ignore _ _ = Nothing

replace :: b -> OnError a b
replace c _ _ = Just c
