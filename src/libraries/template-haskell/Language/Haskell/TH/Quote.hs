-- | What a library offers for quasi-quotes.
module Language.Haskell.TH.Quote (QuasiQuoter (..), quoteFile, dataToQa, dataToExpQ, dataToPatQ) where

import Language.Haskell.TH.Syntax

data QuasiQuoter = QuasiQuoter
  { quoteExp :: String -> Q Exp
  , quotePat :: String -> Q Pat
  , quoteType :: String -> Q Type
  , quoteDec :: String -> Q [Dec]
  }

-- | The quoted text is the path of a file, which holds the real text.
quoteFile :: QuasiQuoter -> QuasiQuoter
quoteFile (QuasiQuoter e p t d) = QuasiQuoter (fromFile e) (fromFile p) (fromFile t) (fromFile d)
  where
    fromFile :: (String -> Q a) -> FilePath -> Q a
    fromFile quote path = addDependentFile path >> runIO (readFile path) >>= quote
