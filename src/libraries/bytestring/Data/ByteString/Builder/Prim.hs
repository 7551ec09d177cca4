-- | Encodings of values that take a bounded number of bytes, of which builders are made.
module Data.ByteString.Builder.Prim (module Data.ByteString.Builder.Prim, module Combinators) where

import qualified Data.ByteString as S
import Data.ByteString.Builder.Internal
import Data.ByteString.Builder.Prim.Internal
import Data.ByteString.Builder.Prim.Internal as Combinators
  (BoundedPrim, FixedPrim, condB, eitherB, emptyB, emptyF, liftFixedToBounded, (>$<), (>*<))
import qualified Data.ByteString.Lazy as L
import Data.Char (ord)
import Data.List (uncons)
import Foreign
import GHC.Float
import Numeric (showHex)

primBounded :: BoundedPrim a -> a -> Builder
primBounded encoding x = ensureFree (sizeBound encoding) <>
  builder (\next (BufferRange at end) -> runB encoding x at >>= \later -> next (BufferRange later end))
{-# INLINE primBounded #-}

primUnfoldrBounded :: BoundedPrim b -> (a -> Maybe (b, a)) -> a -> Builder
primUnfoldrBounded encoding step start = builder (`go` start)
  where
    go next seed range@(BufferRange at end) = case step seed of
      Nothing -> next range
      Just (x, later)
        | end `minusPtr` at < sizeBound encoding -> return (bufferFull (sizeBound encoding) at (go next seed))
        | otherwise -> runB encoding x at >>= \past -> go next later (BufferRange past end)
{-# INLINE primUnfoldrBounded #-}

primMapListBounded :: BoundedPrim a -> [a] -> Builder
primMapListBounded encoding = primUnfoldrBounded encoding uncons
{-# INLINE primMapListBounded #-}

primMapByteStringBounded :: BoundedPrim Word8 -> S.ByteString -> Builder
primMapByteStringBounded encoding = primUnfoldrBounded encoding S.uncons

primMapLazyByteStringBounded :: BoundedPrim Word8 -> L.ByteString -> Builder
primMapLazyByteStringBounded encoding = foldMap (primMapByteStringBounded encoding) . L.toChunks

primFixed :: FixedPrim a -> a -> Builder
primFixed = primBounded . toB
{-# INLINE primFixed #-}

primUnfoldrFixed :: FixedPrim b -> (a -> Maybe (b, a)) -> a -> Builder
primUnfoldrFixed = primUnfoldrBounded . toB

primMapListFixed :: FixedPrim a -> [a] -> Builder
primMapListFixed = primMapListBounded . toB

primMapByteStringFixed :: FixedPrim Word8 -> S.ByteString -> Builder
primMapByteStringFixed = primMapByteStringBounded . toB

primMapLazyByteStringFixed :: FixedPrim Word8 -> L.ByteString -> Builder
primMapLazyByteStringFixed = primMapLazyByteStringBounded . toB

char7, char8 :: FixedPrim Char
char7 = (.&. 0x7F) . fromIntegral . ord >$< word8
char8 = fromIntegral . ord >$< word8

charUtf8 :: BoundedPrim Char
charUtf8 = condB (< '\x80') (toB char8) (utf8 . ord >$< boundedBytes 4)
  where
    utf8 code
      | code < 0x800 = spread 0xC0 1 code
      | code < 0x10000 = spread 0xE0 2 code
      | otherwise = spread 0xF0 3 code
    spread :: Int -> Int -> Int -> [Int]
    spread mark more code =
      mark + code `shiftR` (6 * more) : [0x80 + code `shiftR` (6 * i) `mod` 64 | i <- [more - 1, more - 2 .. 0]]
{-# INLINE charUtf8 #-}

-- Numbers. The host is little-endian.

int8, int8HexFixed :: FixedPrim Int8
int8 = storableToF
int8HexFixed = hexFixed

int8Dec :: BoundedPrim Int8
int8Dec = show >$< ascii 20

int16BE, int16LE, int16Host, int16HexFixed :: FixedPrim Int16
int16BE = bigEndian
int16LE = storableToF
int16Host = storableToF
int16HexFixed = hexFixed

int16Dec :: BoundedPrim Int16
int16Dec = show >$< ascii 20

int32BE, int32LE, int32Host, int32HexFixed :: FixedPrim Int32
int32BE = bigEndian
int32LE = storableToF
int32Host = storableToF
int32HexFixed = hexFixed

int32Dec :: BoundedPrim Int32
int32Dec = show >$< ascii 20

int64BE, int64LE, int64Host, int64HexFixed :: FixedPrim Int64
int64BE = bigEndian
int64LE = storableToF
int64Host = storableToF
int64HexFixed = hexFixed

int64Dec :: BoundedPrim Int64
int64Dec = show >$< ascii 20

intHost :: FixedPrim Int
intHost = storableToF

intDec :: BoundedPrim Int
intDec = show >$< ascii 20

word8, word8HexFixed :: FixedPrim Word8
word8 = storableToF
word8HexFixed = hexFixed

word8Dec, word8Hex :: BoundedPrim Word8
word8Dec = show >$< ascii 20
word8Hex = (`showHex` "") >$< ascii 16

word16BE, word16LE, word16Host, word16HexFixed :: FixedPrim Word16
word16BE = bigEndian
word16LE = storableToF
word16Host = storableToF
word16HexFixed = hexFixed

word16Dec, word16Hex :: BoundedPrim Word16
word16Dec = show >$< ascii 20
word16Hex = (`showHex` "") >$< ascii 16

word32BE, word32LE, word32Host, word32HexFixed :: FixedPrim Word32
word32BE = bigEndian
word32LE = storableToF
word32Host = storableToF
word32HexFixed = hexFixed

word32Dec, word32Hex :: BoundedPrim Word32
word32Dec = show >$< ascii 20
word32Hex = (`showHex` "") >$< ascii 16

word64BE, word64LE, word64Host, word64HexFixed :: FixedPrim Word64
word64BE = bigEndian
word64LE = storableToF
word64Host = storableToF
word64HexFixed = hexFixed

word64Dec, word64Hex :: BoundedPrim Word64
word64Dec = show >$< ascii 20
word64Hex = (`showHex` "") >$< ascii 16

wordHost :: FixedPrim Word
wordHost = storableToF

wordDec, wordHex :: BoundedPrim Word
wordDec = show >$< ascii 20
wordHex = (`showHex` "") >$< ascii 16

floatBE, floatLE, floatHost, floatHexFixed :: FixedPrim Float
floatBE = castFloatToWord32 >$< word32BE
floatLE = castFloatToWord32 >$< word32LE
floatHost = castFloatToWord32 >$< word32Host
floatHexFixed = castFloatToWord32 >$< word32HexFixed

doubleBE, doubleLE, doubleHost, doubleHexFixed :: FixedPrim Double
doubleBE = castDoubleToWord64 >$< word64BE
doubleLE = castDoubleToWord64 >$< word64LE
doubleHost = castDoubleToWord64 >$< word64Host
doubleHexFixed = castDoubleToWord64 >$< word64HexFixed
