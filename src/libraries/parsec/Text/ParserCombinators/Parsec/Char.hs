-- | The older name of "Text.Parsec.Char".
module Text.ParserCombinators.Parsec.Char (module Exports) where

import Text.Parsec.Char as Exports
