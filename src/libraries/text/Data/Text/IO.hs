{-# LANGUAGE CPP, NoImplicitPrelude #-}
-- | Reading and writing strict text.
module Data.Text.IO where

import Data.Packed.Internal
import Data.Text (Text, pack, unpack)
import System.IO (Handle)
import qualified System.IO as IO

#include "Files.inc"

hGetContents :: Handle -> IO Text
hGetContents handle = pack <$!> IO.hGetContents handle
