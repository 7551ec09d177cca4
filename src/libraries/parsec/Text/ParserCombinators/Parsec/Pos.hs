-- | The older name of "Text.Parsec.Pos".
module Text.ParserCombinators.Parsec.Pos (module Exports) where

import Text.Parsec.Pos as Exports
