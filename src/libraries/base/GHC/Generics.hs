-- | Only the names of the classes, so that a program can derive them. The compiler itself supplies the generic default
-- of 'Control.DeepSeq.NFData'.
module GHC.Generics (Generic, Generic1) where

import Data.Kind (Type)

class Generic (a :: Type)

class Generic1 (f :: Type -> Type)
