-- | Between lazy text and lazy bytes.
module Data.Text.Lazy.Encoding
  ( encodeUtf8, encodeUtf8Builder, encodeUtf8BuilderEscaped, decodeUtf8, decodeUtf8', decodeUtf8With, decodeLatin1
  , decodeASCII, encodeUtf16LE, encodeUtf16BE, encodeUtf32LE, encodeUtf32BE
  , decodeUtf16LE, decodeUtf16BE, decodeUtf32LE, decodeUtf32BE
  , decodeUtf16LEWith, decodeUtf16BEWith, decodeUtf32LEWith, decodeUtf32BEWith
  ) where

import Control.DeepSeq (force)
import Control.Exception (evaluate, try)
import Data.ByteString.Builder (Builder)
import Data.ByteString.Builder.Prim (BoundedPrim)
import Data.ByteString.Lazy (ByteString)
import qualified Data.ByteString.Lazy as B
import qualified Data.Text.Encoding as S
import Data.Text.Encoding.Error
import Data.Text.Lazy (Text, fromChunks, toChunks)
import Data.Word (Word8)
import System.IO.Unsafe (unsafePerformIO)

encodeUtf8, encodeUtf16LE, encodeUtf16BE, encodeUtf32LE, encodeUtf32BE :: Text -> ByteString
encodeUtf8 = B.fromChunks . map S.encodeUtf8 . toChunks
encodeUtf16LE = B.fromChunks . map S.encodeUtf16LE . toChunks
encodeUtf16BE = B.fromChunks . map S.encodeUtf16BE . toChunks
encodeUtf32LE = B.fromChunks . map S.encodeUtf32LE . toChunks
encodeUtf32BE = B.fromChunks . map S.encodeUtf32BE . toChunks

encodeUtf8Builder :: Text -> Builder
encodeUtf8Builder = foldMap S.encodeUtf8Builder . toChunks

encodeUtf8BuilderEscaped :: BoundedPrim Word8 -> Text -> Builder
encodeUtf8BuilderEscaped escape = foldMap (S.encodeUtf8BuilderEscaped escape) . toChunks

decodeUtf8, decodeLatin1, decodeASCII :: ByteString -> Text
decodeUtf8 = decodeUtf8With strictDecode
decodeLatin1 = fromChunks . map S.decodeLatin1 . B.toChunks
decodeASCII = decodeUtf8

decodeUtf8' :: ByteString -> Either UnicodeException Text
decodeUtf8' = unsafePerformIO . try . evaluate . force . decodeUtf8

decodeUtf8With :: OnDecodeError -> ByteString -> Text
decodeUtf8With recover = fromChunks . go mempty (S.streamDecodeUtf8With recover) . B.toChunks
  where
    go left _ [] = [S.decodeUtf8With recover left]
    go _ decode (chunk : rest) = case decode chunk of S.Some text left more -> text : go left more rest

decodeUtf16LE, decodeUtf16BE, decodeUtf32LE, decodeUtf32BE :: ByteString -> Text
decodeUtf16LE = decodeUtf16LEWith strictDecode
decodeUtf16BE = decodeUtf16BEWith strictDecode
decodeUtf32LE = decodeUtf32LEWith strictDecode
decodeUtf32BE = decodeUtf32BEWith strictDecode

-- | These read all their input first.
decodeUtf16LEWith, decodeUtf16BEWith, decodeUtf32LEWith, decodeUtf32BEWith :: OnDecodeError -> ByteString -> Text
decodeUtf16LEWith recover = fromChunks . pure . S.decodeUtf16LEWith recover . B.toStrict
decodeUtf16BEWith recover = fromChunks . pure . S.decodeUtf16BEWith recover . B.toStrict
decodeUtf32LEWith recover = fromChunks . pure . S.decodeUtf32LEWith recover . B.toStrict
decodeUtf32BEWith recover = fromChunks . pure . S.decodeUtf32BEWith recover . B.toStrict
