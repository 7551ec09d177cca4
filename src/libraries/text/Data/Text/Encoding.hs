{-# LANGUAGE MagicHash, UnboxedTuples #-}
-- | Between text and bytes.
module Data.Text.Encoding
  ( encodeUtf8, decodeUtf8, decodeUtf8', decodeUtf8With, decodeLatin1, decodeASCII
  , encodeUtf8Builder, encodeUtf8BuilderEscaped, Decoding (..), streamDecodeUtf8, streamDecodeUtf8With, module Wide
  ) where

import Control.Exception (evaluate, try)
import Data.ByteString.Builder (Builder, byteString)
import qualified Data.ByteString.Builder.Prim as Prim
import Data.ByteString.Internal.Storage (ByteString)
import qualified Data.ByteString.Internal.Storage as B
import Data.Packed.Internal (forRange)
import Data.Text.Encoding.Error
import Data.Text.Internal.Storage (Text)
import qualified Data.Text.Internal.Storage as T
import Data.Text.Internal.Wide as Wide
import Data.Word (Word8)
import GHC.Base (IO (..), unsafeChr)
import GHC.IO (unsafePerformIO)
import GHC.IO.Bytes (Bytes (..), sequenceLength, utf8At, writeUtf8)
import GHC.Prim (unsafeThawByteArray#)

encodeUtf8 :: Text -> ByteString
encodeUtf8 text = B.createUpTo (3 * T.size text) (\bytes -> go bytes 0 0)
  where
    go bytes i at
      | i == T.size text = return at
      | otherwise = writeUtf8 bytes at (fromEnum (T.charAt text i)) >>= go bytes (T.after text i)

decodeLatin1, decodeASCII, decodeUtf8 :: ByteString -> Text
decodeLatin1 s = T.create (B.size s) (\chars -> forRange 0 (B.size s) (\i -> T.putChar chars i (B.charAt s i)))
decodeASCII = decodeUtf8
decodeUtf8 = decodeUtf8With strictDecode

decodeUtf8' :: ByteString -> Either UnicodeException Text
decodeUtf8' = unsafePerformIO . try . evaluate . decodeUtf8

decodeUtf8With :: OnDecodeError -> ByteString -> Text
decodeUtf8With recover s@(B.BS array start _) = T.createUpTo (B.size s) $ \chars -> do
  bytes <- IO (\state -> case unsafeThawByteArray# array state of (# later, thawed #) -> (# later, Bytes thawed #))
  let go !i !count
        | i == B.size s = return count
        | size == 1 = emit 1 (unsafeChr lead)
        | size == 0 || i + size > B.size s = malformed
        | otherwise = utf8At bytes (start + i) size >>= \code ->
          if code < 0 then malformed else emit size (unsafeChr code)
        where
          lead = fromEnum (B.charAt s i)
          size = sequenceLength lead
          emit taken c = T.putChar chars count c >>= go (i + taken)
          malformed = maybe (go (i + 1) count) (emit 1 . narrow) (recover complaint (Just (B.byteAt s i)))
  go 0 0
  where
    complaint = "Data.Text.Internal.Encoding.decodeUtf8: Invalid UTF-8 stream"
    -- There is room for one unit to a byte.
    narrow c = if c > '\xFFFF' then errorWithoutStackTrace "decodeUtf8With: non-BMP replacement character" else c

-- | The text so far, the bytes of a character that is not yet whole, and what to do with more bytes.
data Decoding = Some Text ByteString (ByteString -> Decoding)

instance Show Decoding where
  showsPrec precedence (Some text left _) = showParen (precedence > 10) $
    showString "Some " . showsPrec 11 text . showChar ' ' . showsPrec 11 left . showString " _"

streamDecodeUtf8 :: ByteString -> Decoding
streamDecodeUtf8 = streamDecodeUtf8With strictDecode

streamDecodeUtf8With :: OnDecodeError -> ByteString -> Decoding
streamDecodeUtf8With recover s = text `seq` Some text left (streamDecodeUtf8With recover . (left <>))
  where
    text = decodeUtf8With recover whole
    (whole, left) = B.cutAt (head (filter isUnfinished [max 0 (B.size s - 3) .. B.size s - 1] ++ [B.size s])) s
    isUnfinished i = i + sequenceLength (fromEnum (B.charAt s i)) > B.size s
      && all (\later -> B.byteAt s later `div` 64 == 2) [i + 1 .. B.size s - 1]

encodeUtf8Builder :: Text -> Builder
encodeUtf8Builder = byteString . encodeUtf8

-- | The first argument writes the characters of ASCII.
encodeUtf8BuilderEscaped :: Prim.BoundedPrim Word8 -> Text -> Builder
encodeUtf8BuilderEscaped escape =
  Prim.primMapListBounded (Prim.condB (< '\x80') (fromIntegral . fromEnum Prim.>$< escape) Prim.charUtf8) . T.characters
