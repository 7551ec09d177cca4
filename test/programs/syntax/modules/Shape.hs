module Shape (module Shape, module Types, Maybe (..), List.sort) where

import qualified Data.List as List
import Shape.Types as Types hiding (Box)
import qualified Shape.Types

square :: Int -> Shape
square side = Shape.Types.Box side side

lookup :: String
lookup = "Shape's lookup"
