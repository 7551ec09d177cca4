-- | C strings in a given encoding.
module GHC.Foreign
  ( peekCString, peekCStringLen, newCString, newCStringLen, withCString, withCStringLen, withCStringsLen
  , charIsRepresentable
  ) where

import Foreign
import Foreign.C.String (CString, CStringLen)
import qualified Foreign.C.String as C
import GHC.IO.Encoding.Failure (isSurrogate)
import GHC.IO.Exception
import GHC.IO.Handle.Parts (TextEncoding (..))

peekCString :: TextEncoding -> CString -> IO String
peekCString encoding text = lengthArray0 0 text >>= \size -> peekCStringLen encoding (text, size)

peekCStringLen :: TextEncoding -> CStringLen -> IO String
peekCStringLen Utf8 bytes = C.peekCStringLen bytes >>= \text ->
  if any isSurrogate text then invalid "recoverDecode" "invalid byte sequence" else return text
peekCStringLen _ bytes = C.peekCAStringLen bytes

newCString :: TextEncoding -> String -> IO CString
newCString encoding text = fst <$> newCStringLen encoding text

newCStringLen :: TextEncoding -> String -> IO CStringLen
newCStringLen encoding text = requireEncodable encoding text >> case encoding of
  Utf8 -> C.newCStringLen text
  _ -> C.newCAStringLen text

withCString :: TextEncoding -> String -> (CString -> IO a) -> IO a
withCString encoding text use = requireEncodable encoding text >> case encoding of
  Utf8 -> C.withCString text use
  _ -> C.withCAString text use

withCStringLen :: TextEncoding -> String -> (CStringLen -> IO a) -> IO a
withCStringLen encoding text use = requireEncodable encoding text >> case encoding of
  Utf8 -> C.withCStringLen text use
  _ -> C.withCAStringLen text use

withCStringsLen :: TextEncoding -> [String] -> (Int -> Ptr CString -> IO a) -> IO a
withCStringsLen encoding texts use = withMany (withCString encoding) texts (`withArrayLen` use)

charIsRepresentable :: TextEncoding -> Char -> IO Bool
charIsRepresentable Utf8 c = return (not (isSurrogate c))
charIsRepresentable _ c = return (c <= '\xFF')

requireEncodable :: TextEncoding -> String -> IO ()
requireEncodable Char8 _ = return ()
requireEncodable encoding text = mapM_ check text
  where
    check c = charIsRepresentable encoding c >>= \fits ->
      if fits then return () else invalid "recoverEncode" "invalid character"

invalid :: String -> String -> IO a
invalid location description = ioError (IOError Nothing InvalidArgument location description Nothing Nothing)
