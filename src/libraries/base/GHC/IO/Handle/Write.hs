{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Writing characters to a handle.
module GHC.IO.Handle.Write (hPutChar, hPutStr, hPutStrLn, hPutMessage) where

import GHC.Base
import GHC.IO
import GHC.IO.Bytes
import GHC.IO.Descriptor
import GHC.IO.Exception
import GHC.IO.Handle.Stream
import GHC.IO.Handle.Parts
import GHC.IORef
import GHC.List
import GHC.MVar
import GHC.Num

-- Note [Writing a lazy string]
-- Evaluating the string may take any time, fail, or write to the same handle, so it is done without the lock: the
-- characters are encoded into a scratch array, and each piece is then added to the handle's buffer under the lock. A
-- failure loses the unfinished piece. Pieces are as long as GHC's, so that a failing program shows the same output.

pieceSize :: Int
pieceSize = 2047

hPutStr, hPutStrLn :: Handle -> String -> IO ()
hPutStr handle text = put handle text ""
hPutStrLn handle text = put handle text "\n"

hPutChar :: Handle -> Char -> IO ()
hPutChar handle c = do
  current <- readIORef (settings (handleStream handle))
  putAs "hPutChar" handle current [c] ""

-- | Writes a line of diagnostics in as few pieces as it can, so that those of several ranks do not mingle. Nothing is
-- written unless all of it can be evaluated, and a character that has no encoding becomes a question mark.
hPutMessage :: Handle -> String -> IO ()
hPutMessage handle text = do
  let line = map (\c -> if isSurrogate (ord c) then '?' else c) text
  _ <- evaluate (foldr seq () line)
  putAs "hPutStr" handle (Settings (BlockBuffering Nothing) (Just Utf8) (NewlineMode LF LF)) line "\n"
  writing "hFlush" handle flushOutput

-- | Programs call it in many places, and gain nothing from a copy at each.
put :: Handle -> String -> String -> IO ()
put handle text ending = do
  current <- readIORef (settings (handleStream handle))
  putAs "hPutStr" handle current text ending
{-# NOINLINE put #-}

-- | Writes the text and then the ending, with no list made to join them.
putAs :: String -> Handle -> Settings -> String -> String -> IO ()
putAs operation handle (Settings mode textEncoding (NewlineMode _ newline)) text ending = do
  lent <- tryTakeMVar (handleScratch handle)
  scratch <- case lent of
    Just bytes -> return bytes
    Nothing -> newBytes (pieceSize + widest)
  let commit :: Int -> Bool -> IO ()
      commit size flush = writing operation handle $ \stream -> do
        append stream scratch size
        when flush (flushOutput stream)

      go :: Int -> String -> String -> IO ()
      go at chars after = copyPlain scratch plainLimit at chars >>= \(Stop next rest) -> case rest of
        [] | null after -> commit next False
           | otherwise -> go next after ""
        c : cs
          | next >= pieceSize -> commit next False >> go 0 rest after
          | otherwise -> do
              end <- encode next c
              if flushesAfter c then commit end True >> go 0 cs after else go end cs after

      encode :: Int -> Char -> IO Int
      encode at c = case textEncoding of
        _ | c == '\n' && newline == CRLF -> writeByte scratch at 13 >> single (at + 1) c
        Just Utf8 | c >= '\x80' -> if isSurrogate (ord c) then refuse at else writeUtf8 scratch at (ord c)
        Just Latin1 | c > '\xFF' -> refuse at
        _ -> single at c
      single at c = writeByte scratch at (ord c) >> (return $! at + 1)
      refuse at = do
        commit at False
        withStream "commitBuffer" handle (\_ -> failWith InvalidArgument "invalid character")
  go 0 text ending
  () <$ tryPutMVar (handleScratch handle) scratch
  where
    plainLimit = case mode of
      NoBuffering -> 0
      _ -> pieceSize
    flushesAfter c = case mode of
      NoBuffering -> True
      LineBuffering -> c == '\n'
      BlockBuffering _ -> False

-- | An offset, and the characters that are still to be written there.
data Stop = Stop !Int String

-- | Copies ASCII characters that come after the newline, up to the limit of offsets. All output goes through this loop.
copyPlain :: Bytes -> Int -> Int -> String -> IO Stop
copyPlain (Bytes array) (I# limit) (I# start) text = IO (\s -> copy array limit start text s)
{-# INLINE copyPlain #-}

copy :: MutableByteArray# RealWorld -> Int# -> Int# -> String -> State# RealWorld -> (# State# RealWorld, Stop #)
copy array limit at text s = case text of
  c : cs | isTrue# (at <# limit), C# code <- c, isPlain code ->
    case writeCharArray# array at code s of s' -> copy array limit (at +# 1#) cs s'
  _ -> (# s, Stop (I# at) text #)
  where
    isPlain code = isTrue# (gtChar# code '\n'#) && isTrue# (ltChar# code '\x80'#)
