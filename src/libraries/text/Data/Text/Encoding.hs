-- | Between text and bytes.
module Data.Text.Encoding (encodeUtf8, decodeUtf8, decodeUtf8', decodeUtf8With, decodeLatin1, decodeASCII) where

import Control.Exception (evaluate, try)
import Data.ByteString.Internal.Storage (ByteString)
import qualified Data.ByteString.Internal.Storage as B
import Data.Packed.Internal (forRange)
import Data.Text.Encoding.Error
import Data.Text.Internal.Storage (Text)
import qualified Data.Text.Internal.Storage as T
import GHC.Base (unsafeChr)
import GHC.IO (unsafePerformIO)
import GHC.IO.Bytes (sequenceLength, utf8At, widest, writeUtf8)
import GHC.Ptr

encodeUtf8 :: Text -> ByteString
encodeUtf8 text = B.createUpTo (widest * T.size text) (\bytes -> go bytes 0 0)
  where
    go bytes i at
      | i == T.size text = return at
      | otherwise = writeUtf8 bytes at (fromEnum (T.charAt text i)) >>= go bytes (i + 1)

decodeLatin1, decodeASCII, decodeUtf8 :: ByteString -> Text
decodeLatin1 s = T.create (B.size s) (\chars -> forRange 0 (B.size s) (\i -> T.putChar chars i (B.charAt s i)))
decodeASCII = decodeUtf8
decodeUtf8 = decodeUtf8With strictDecode

decodeUtf8' :: ByteString -> Either UnicodeException Text
decodeUtf8' = unsafePerformIO . try . evaluate . decodeUtf8

decodeUtf8With :: OnDecodeError -> ByteString -> Text
decodeUtf8With recover s = T.createUpTo (B.size s) $ \chars -> do
  let pointer@(Ptr bytes _) = B.startOf s
  start <- checkedOffset pointer 0
  let go !i !count
        | i == B.size s = return count
        | size == 1 = emit 1 (unsafeChr lead)
        | size == 0 || i + size > B.size s = malformed
        | otherwise = utf8At bytes (start + i) size >>= \code ->
          if code < 0 then malformed else emit size (unsafeChr code)
        where
          lead = fromEnum (B.charAt s i)
          size = sequenceLength lead
          emit taken c = T.putChar chars count c >> go (i + taken) (count + 1)
          malformed = maybe (go (i + 1) count) (emit 1) (recover complaint (Just (B.byteAt s i)))
  go 0 0
  where
    complaint = "Data.Text.Internal.Encoding.decodeUtf8: Invalid UTF-8 stream"
