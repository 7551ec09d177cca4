-- | What @#name@ means under OverloadedLabels.
module GHC.OverloadedLabels (IsLabel (..)) where

import GHC.Types (Symbol)

class IsLabel (name :: Symbol) a where
  fromLabel :: a
