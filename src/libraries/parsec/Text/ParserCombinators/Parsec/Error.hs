-- | The older name of "Text.Parsec.Error".
module Text.ParserCombinators.Parsec.Error (module Exports) where

import Text.Parsec.Error as Exports
