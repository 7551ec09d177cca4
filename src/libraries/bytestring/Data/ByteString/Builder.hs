-- | Strings of bytes that are joined in constant time.
module Data.ByteString.Builder
  (Builder, byteString, lazyByteString, shortByteString, module Data.ByteString.Builder) where

import qualified Data.ByteString as S
import Data.ByteString.Builder.Internal
import qualified Data.ByteString.Builder.Prim as P
import qualified Data.ByteString.Lazy as L
import Data.Int
import Data.String (IsString (..))
import Data.Word
import System.IO (Handle)

instance IsString Builder where
  fromString = stringUtf8

toLazyByteString :: Builder -> L.ByteString
toLazyByteString = toLazyByteStringWith (safeStrategy smallChunkSize defaultChunkSize) L.empty

hPutBuilder :: Handle -> Builder -> IO ()
hPutBuilder handle = L.hPut handle . toLazyByteStringWith (untrimmedStrategy 128 smallChunkSize) L.empty

lazyByteStringHex :: L.ByteString -> Builder
lazyByteStringHex = P.primMapLazyByteStringFixed P.word8HexFixed

byteStringHex :: S.ByteString -> Builder
byteStringHex = P.primMapByteStringFixed P.word8HexFixed

char7, char8, charUtf8 :: Char -> Builder
char7 = P.primFixed P.char7
char8 = P.primFixed P.char8
charUtf8 = P.primBounded P.charUtf8

string7, string8, stringUtf8 :: String -> Builder
string7 = P.primMapListFixed P.char7
string8 = P.primMapListFixed P.char8
stringUtf8 = P.primMapListBounded P.charUtf8

integerDec :: Integer -> Builder
integerDec = string7 . show

int8, int8HexFixed, int8Dec :: Int8 -> Builder
int8 = P.primFixed P.int8
int8HexFixed = P.primFixed P.int8HexFixed
int8Dec = P.primBounded P.int8Dec

int16BE, int16LE, int16HexFixed, int16Dec :: Int16 -> Builder
int16BE = P.primFixed P.int16BE
int16LE = P.primFixed P.int16LE
int16HexFixed = P.primFixed P.int16HexFixed
int16Dec = P.primBounded P.int16Dec

int32BE, int32LE, int32HexFixed, int32Dec :: Int32 -> Builder
int32BE = P.primFixed P.int32BE
int32LE = P.primFixed P.int32LE
int32HexFixed = P.primFixed P.int32HexFixed
int32Dec = P.primBounded P.int32Dec

int64BE, int64LE, int64HexFixed, int64Dec :: Int64 -> Builder
int64BE = P.primFixed P.int64BE
int64LE = P.primFixed P.int64LE
int64HexFixed = P.primFixed P.int64HexFixed
int64Dec = P.primBounded P.int64Dec

intDec :: Int -> Builder
intDec = P.primBounded P.intDec

word8, word8HexFixed, word8Dec, word8Hex :: Word8 -> Builder
word8 = P.primFixed P.word8
word8HexFixed = P.primFixed P.word8HexFixed
word8Dec = P.primBounded P.word8Dec
word8Hex = P.primBounded P.word8Hex

word16BE, word16LE, word16HexFixed, word16Dec, word16Hex :: Word16 -> Builder
word16BE = P.primFixed P.word16BE
word16LE = P.primFixed P.word16LE
word16HexFixed = P.primFixed P.word16HexFixed
word16Dec = P.primBounded P.word16Dec
word16Hex = P.primBounded P.word16Hex

word32BE, word32LE, word32HexFixed, word32Dec, word32Hex :: Word32 -> Builder
word32BE = P.primFixed P.word32BE
word32LE = P.primFixed P.word32LE
word32HexFixed = P.primFixed P.word32HexFixed
word32Dec = P.primBounded P.word32Dec
word32Hex = P.primBounded P.word32Hex

word64BE, word64LE, word64HexFixed, word64Dec, word64Hex :: Word64 -> Builder
word64BE = P.primFixed P.word64BE
word64LE = P.primFixed P.word64LE
word64HexFixed = P.primFixed P.word64HexFixed
word64Dec = P.primBounded P.word64Dec
word64Hex = P.primBounded P.word64Hex

wordDec, wordHex :: Word -> Builder
wordDec = P.primBounded P.wordDec
wordHex = P.primBounded P.wordHex

floatBE, floatLE, floatHexFixed, floatDec :: Float -> Builder
floatBE = P.primFixed P.floatBE
floatLE = P.primFixed P.floatLE
floatHexFixed = P.primFixed P.floatHexFixed
floatDec = string7 . show

doubleBE, doubleLE, doubleHexFixed, doubleDec :: Double -> Builder
doubleBE = P.primFixed P.doubleBE
doubleLE = P.primFixed P.doubleLE
doubleHexFixed = P.primFixed P.doubleHexFixed
doubleDec = string7 . show
