-- | What a library offers for quasi-quotes.
module Language.Haskell.TH.Quote (QuasiQuoter (..)) where

import Language.Haskell.TH.Syntax

data QuasiQuoter = QuasiQuoter
  { quoteExp :: String -> Q Exp
  , quotePat :: String -> Q Pat
  , quoteType :: String -> Q Type
  , quoteDec :: String -> Q [Dec]
  }
