-- | The older name of "Text.Parsec.Combinator".
module Text.ParserCombinators.Parsec.Combinator (module Exports) where

import Text.Parsec.Combinator as Exports
