-- | Things that compose as functions do.
module Control.Category (Category (..), (<<<), (>>>)) where

import Data.Type.Equality ((:~:) (..), trans)
import Prelude ()
import qualified Prelude

infixr 9 .
infixr 1 <<<, >>>

class Category cat where
  id :: cat a a
  (.) :: cat b c -> cat a b -> cat a c

instance Category (->) where
  id = Prelude.id
  (.) = (Prelude..)

instance Category (:~:) where
  id = Refl
  (.) = Prelude.flip trans

(<<<) :: Category cat => cat b c -> cat a b -> cat a c
g <<< f = g . f

(>>>) :: Category cat => cat a b -> cat b c -> cat a c
f >>> g = g . f
