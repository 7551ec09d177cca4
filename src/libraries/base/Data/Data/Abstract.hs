-- | For the 'Data' instance of a type that hides its constructors, and shows one function from a list in their place.
module Data.Data.Abstract (abstractType, onlyConstructor) where

import Data.Data

-- | Given the names of the type and of the function.
abstractType :: String -> String -> DataType
abstractType name function = let made = mkDataType name [mkConstr made function [] Prefix] in made

onlyConstructor :: Data a => a -> Constr
onlyConstructor x = indexConstr (dataTypeOf x) 1
