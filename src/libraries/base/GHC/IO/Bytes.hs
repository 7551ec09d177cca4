{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Arrays of bytes, and UTF-8 in them. No offset is checked.
module GHC.IO.Bytes
  ( Bytes (..), newBytes, capacity, readByte, writeByte, copyBytes
  , widest, isSurrogate, writeUtf8, sequenceLength, utf8At, decodeUtf8, decodeLatin1
  , Name (..), encodeName, decodeName
  ) where

import GHC.Base
import GHC.List
import GHC.Num

data Bytes = Bytes (MutableByteArray# RealWorld)

newBytes :: Int -> IO Bytes
newBytes (I# size) = IO (\s -> case newByteArray# size s of (# s', array #) -> (# s', Bytes array #))

capacity :: Bytes -> Int
capacity (Bytes array) = I# (sizeofMutableByteArray# array)

readByte :: Bytes -> Int -> IO Int
readByte (Bytes array) (I# at) = IO (\s -> case readWord8Array# array at s of (# s', b #) -> (# s', I# (word2Int# b) #))
{-# INLINE readByte #-}

writeByte :: Bytes -> Int -> Int -> IO ()
writeByte (Bytes array) (I# at) (I# byte) = IO (\s -> case writeInt8Array# array at byte s of s' -> (# s', () #))
{-# INLINE writeByte #-}

-- | From an offset of the first to an offset of the second, so many bytes. The ranges may overlap.
copyBytes :: Bytes -> Int -> Bytes -> Int -> Int -> IO ()
copyBytes (Bytes source) (I# from) (Bytes target) (I# to) (I# count) =
  IO (\s -> case copyMutableByteArray# source from target to count s of s' -> (# s', () #))

-- | The most bytes that a character takes.
widest :: Int
widest = 4

isSurrogate :: Int -> Bool
isSurrogate code = code >= 0xD800 && code <= 0xDFFF

-- | Writes a code point at an offset, and gives the offset after it.
writeUtf8 :: Bytes -> Int -> Int -> IO Int
writeUtf8 bytes at code
  | code < 0x80 = spread 0x00 0 code
  | code < 0x800 = spread 0xC0 1 code
  | code < 0x10000 = spread 0xE0 2 code
  | otherwise = spread 0xF0 3 code
  where
    spread mark final bits = go final bits >> (return $! at + final + 1)
      where
        go :: Int -> Int -> IO ()
        go 0 rest = writeByte bytes at (mark + rest)
        go i rest = writeByte bytes (at + i) (0x80 + rest `remInt` 64) >> go (i - 1) (rest `quotInt` 64)

-- | The length of the sequence that starts with this byte, or 0 if none does.
sequenceLength :: Int -> Int
sequenceLength lead
  | lead < 0x80 = 1
  | lead < 0xC2 = 0
  | lead < 0xE0 = 2
  | lead < 0xF0 = 3
  | lead < 0xF5 = 4
  | otherwise = 0

-- | The code point of the sequence of two or more bytes at an offset, given its length; negative if it is malformed.
utf8At :: Bytes -> Int -> Int -> IO Int
utf8At bytes at size = readByte bytes at >>= \lead -> go 1 (lead - mark)
  where
    (mark, least) = case size of
      2 -> (0xC0, 0x80)
      3 -> (0xE0, 0x800)
      _ -> (0xF0, 0x10000)
    go :: Int -> Int -> IO Int
    go i !code
      | i == size = return $! if code < least || code > 0x10FFFF || isSurrogate code then -1 else code
      | otherwise = do
          byte <- readByte bytes (at + i)
          if isContinuation byte then go (i + 1) (code * 64 + byte - 0x80) else return (-1)

isContinuation :: Int -> Bool
isContinuation byte = byte >= 0x80 && byte < 0xC0

-- | The characters between two offsets, in front of a list that is not evaluated. The bytes must be well formed.
decodeUtf8, decodeLatin1 :: Bytes -> Int -> Int -> String -> IO String
decodeUtf8 bytes@(Bytes array) (I# start) (I# end) rest = IO (\s -> go (end -# 1#) rest s)
  where
    go :: Int# -> String -> State# RealWorld -> (# State# RealWorld, String #)
    go at text s
      | isTrue# (at <# start) = (# s, text #)
      | otherwise = case readCharArray# array at s of
          (# s', c #)
            | isTrue# (ltChar# c '\x80'#) -> go (at -# 1#) (C# c : text) s'
            | isTrue# (ltChar# c '\xC0'#) -> go (at -# 1#) text s'
            | otherwise -> case unIO (utf8At bytes (I# at) (sequenceLength (I# (ord# c)))) s' of
                (# s'', I# code #) -> go (at -# 1#) (C# (chr# code) : text) s''
decodeLatin1 bytes start end rest
  | end <= start = return rest
  | otherwise = do
      byte <- readByte bytes (end - 1)
      let !c = unsafeChr byte
      decodeLatin1 bytes start (end - 1) (c : rest)

-- | A path, an argument or a part of the environment. A byte that is not UTF-8 stands as the character U+DC00 plus that
-- byte, so that any name survives decoding and encoding.
data Name = Name ByteArray#

encodeName :: String -> IO Name
encodeName text = do
  bytes@(Bytes array) <- newBytes (widest * length text)
  let go :: Int -> String -> IO Int
      go !at [] = return at
      go !at (c : cs)
        | c >= '\xDC80' && c <= '\xDCFF' = writeByte bytes at (ord c - 0xDC00) >> go (at + 1) cs
        | otherwise = writeUtf8 bytes at (ord c) >>= \next -> go next cs
  size <- go 0 text
  case size of
    I# used -> IO $ \s -> case resizeMutableByteArray# array used s of
      (# s', exact #) -> case unsafeFreezeByteArray# exact s' of (# s'', name #) -> (# s'', Name name #)

decodeName :: Name -> IO String
decodeName (Name name) = do
  bytes <- IO (\s -> case unsafeThawByteArray# name s of (# s', array #) -> (# s', Bytes array #))
  let go :: Int -> String -> IO String
      go at seen
        | at == capacity bytes = return (reverse seen)
        | otherwise = do
            lead <- readByte bytes at
            let size = sequenceLength lead
            code <- if size == 1 then return lead
                    else if size == 0 || at + size > capacity bytes then return (-1)
                    else utf8At bytes at size
            if code < 0 then go (at + 1) (unsafeChr (0xDC00 + lead) : seen) else go (at + size) (unsafeChr code : seen)
  go 0 []
