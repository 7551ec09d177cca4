-- | Only the name of the class, so that a program can derive it.
module Data.Data (Data, module Data.Typeable) where

import Data.Kind (Type)
import Data.Typeable

class Data (a :: Type)
