-- | Between text and the bytes of UTF-16 and UTF-32.
module Data.Text.Internal.Wide
  ( encodeUtf16LE, encodeUtf16BE, encodeUtf32LE, encodeUtf32BE, decodeUtf16LE, decodeUtf16BE, decodeUtf32LE
  , decodeUtf32BE, decodeUtf16LEWith, decodeUtf16BEWith, decodeUtf32LEWith, decodeUtf32BEWith
  ) where

import Data.Bits (shiftR)
import Data.ByteString (ByteString)
import qualified Data.ByteString as B
import Data.Char (chr, ord)
import Data.Text (pack)
import Data.Text.Encoding.Error
import Data.Text.Internal.Storage
import GHC.IO.Bytes (isSurrogate)

-- | The places of a unit's bytes, as shifts, in the order in which they are stored.
type Layout = [Int]

encodeAs :: Layout -> Text -> ByteString
encodeAs layout s = B.pack [fromIntegral (unit `shiftR` place) | unit <- units, place <- layout]
  where units = if length layout == 2 then map (unitAt s) [0 .. size s - 1] else map ord (characters s)

decodeAs :: String -> Layout -> OnDecodeError -> ByteString -> Text
decodeAs name layout recover s = pack (go 0)
  where
    width = length layout
    unit at = sum [fromIntegral (B.index s i) * 2 ^ place | (i, place) <- zip [at ..] layout]
    has count at = at + count * width <= B.length s
    go at
      | at >= B.length s = []
      | has 1 at && unit at <= 0x10FFFF && not (isSurrogate (unit at)) = chr (unit at) : go (at + width)
      | width == 2 && has 2 at && isHigh (unit at) && isLow (unit (at + 2)) =
          fromPair (unit at) (unit (at + 2)) : go (at + 4)
      | otherwise = maybe id (:) (recover ("Data.Text.Internal.Encoding.Fusion: Invalid " ++ name ++ " stream") Nothing)
          (go (at + 1))

encodeUtf16LE, encodeUtf16BE, encodeUtf32LE, encodeUtf32BE :: Text -> ByteString
encodeUtf16LE = encodeAs [0, 8]
encodeUtf16BE = encodeAs [8, 0]
encodeUtf32LE = encodeAs [0, 8, 16, 24]
encodeUtf32BE = encodeAs [24, 16, 8, 0]

decodeUtf16LEWith, decodeUtf16BEWith, decodeUtf32LEWith, decodeUtf32BEWith :: OnDecodeError -> ByteString -> Text
decodeUtf16LEWith = decodeAs "UTF-16LE" [0, 8]
decodeUtf16BEWith = decodeAs "UTF-16BE" [8, 0]
decodeUtf32LEWith = decodeAs "UTF-32LE" [0, 8, 16, 24]
decodeUtf32BEWith = decodeAs "UTF-32BE" [24, 16, 8, 0]

decodeUtf16LE, decodeUtf16BE, decodeUtf32LE, decodeUtf32BE :: ByteString -> Text
decodeUtf16LE = decodeUtf16LEWith strictDecode
decodeUtf16BE = decodeUtf16BEWith strictDecode
decodeUtf32LE = decodeUtf32LEWith strictDecode
decodeUtf32BE = decodeUtf32BEWith strictDecode
