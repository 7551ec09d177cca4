-- | The older name of "Text.Parsec.Token".
module Text.ParserCombinators.Parsec.Token (module Exports) where

import Text.Parsec.Token as Exports
