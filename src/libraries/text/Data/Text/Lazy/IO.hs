{-# LANGUAGE CPP, NoImplicitPrelude #-}
-- | Reading and writing lazy text.
module Data.Text.Lazy.IO where

import Data.Packed.Internal
import Data.Text.Lazy (Text, pack, unpack)
import System.IO (Handle)
import qualified System.IO as IO

#include "../Files.inc"

hGetContents :: Handle -> IO Text
hGetContents handle = pack <$> IO.hGetContents handle
