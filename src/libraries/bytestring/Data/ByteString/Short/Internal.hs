{-# LANGUAGE MagicHash, UnboxedTuples #-}
-- | Strings of bytes that are a whole array, and so have no offset and keep nothing else alive.
module Data.ByteString.Short.Internal
  ( ShortByteString (..), toShort, fromShort, pack, unpack, empty, null, length, index, unsafeIndex
  , createFromPtr, copyToPtr, packCString, packCStringLen, useAsCString, useAsCStringLen
  ) where

import Control.DeepSeq (NFData (..), rwhnf)
import Data.Bifunctor (first)
import qualified Data.ByteString as S
import Data.ByteString.Internal.Storage (ByteString (..), byteAt)
import Data.ByteString.Unsafe (unsafeUseAsCString)
import Data.Data (Data (..))
import Data.Data.Abstract
import Data.Ord (comparing)
import Data.String (IsString (..))
import Foreign (Ptr, Word8, castPtr, copyBytes, plusPtr)
import Foreign.C.String (CString, CStringLen)
import GHC.Base (Int (..))
import GHC.Prim
import GHC.ST
import Prelude hiding (length, null)

data ShortByteString = SBS ByteArray#

instance Eq ShortByteString where a == b = viewed a == viewed b
instance Ord ShortByteString where compare = comparing viewed
instance Show ShortByteString where showsPrec precedence = showsPrec precedence . viewed
instance Read ShortByteString where readsPrec precedence = map (first toShort) . readsPrec precedence
instance IsString ShortByteString where fromString = toShort . fromString
instance NFData ShortByteString where rnf = rwhnf
instance Semigroup ShortByteString where a <> b = toShort (viewed a <> viewed b)

instance Monoid ShortByteString where
  mempty = empty
  mconcat = toShort . mconcat . map viewed

-- | The array may not be pinned, so no pointer may be made from the result.
viewed :: ShortByteString -> ByteString
viewed (SBS array) = BS array 0 (I# (sizeofByteArray# array))

toShort :: ByteString -> ShortByteString
toShort (BS array (I# start) (I# count)) = runST $ ST $ \s -> case newByteArray# count s of
  (# s', copy #) -> case unsafeFreezeByteArray# copy (copyByteArray# array start copy 0# count s') of
    (# s'', kept #) -> (# s'', SBS kept #)

fromShort :: ShortByteString -> ByteString
fromShort = S.copy . viewed

pack :: [Word8] -> ShortByteString
pack = toShort . S.pack

unpack :: ShortByteString -> [Word8]
unpack = S.unpack . viewed

empty :: ShortByteString
empty = toShort S.empty

null :: ShortByteString -> Bool
null = S.null . viewed

length :: ShortByteString -> Int
length = S.length . viewed

index, unsafeIndex :: ShortByteString -> Int -> Word8
index = S.index . viewed
unsafeIndex = byteAt . viewed

createFromPtr :: Ptr a -> Int -> IO ShortByteString
createFromPtr source count = packCStringLen (castPtr source, count)

copyToPtr :: ShortByteString -> Int -> Ptr a -> Int -> IO ()
copyToPtr s start target count =
  unsafeUseAsCString (fromShort s) (\source -> copyBytes target (source `plusPtr` start) count)

packCString :: CString -> IO ShortByteString
packCString = fmap toShort . S.packCString

packCStringLen :: CStringLen -> IO ShortByteString
packCStringLen = fmap toShort . S.packCStringLen

useAsCString :: ShortByteString -> (CString -> IO a) -> IO a
useAsCString = S.useAsCString . viewed

useAsCStringLen :: ShortByteString -> (CStringLen -> IO a) -> IO a
useAsCStringLen = S.useAsCStringLen . viewed

instance Data ShortByteString where
  gfoldl apply start whole = start pack `apply` unpack whole
  gunfold field start _ = field (start pack)
  toConstr = onlyConstructor
  dataTypeOf _ = abstractType "Data.ByteString.Short.ShortByteString" "pack"
