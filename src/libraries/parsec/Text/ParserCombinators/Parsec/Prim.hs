-- | The older name of "Text.Parsec.Prim".
module Text.ParserCombinators.Parsec.Prim (module Exports) where

import Text.Parsec.Prim as Exports
