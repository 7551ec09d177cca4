{-# LANGUAGE MagicHash, ScopedTypeVariables #-}

-- | Values that carry their type with them.
module Data.Dynamic (Dynamic, toDyn, fromDyn, fromDynamic, dynApply, dynApp, dynTypeRep, Typeable) where

import Data.Maybe (fromMaybe)
import Data.Typeable
import GHC.Exception (Exception)
import GHC.Prim (unsafeCoerce#)

data Dynamic = forall a. Dynamic TypeRep a

instance Show Dynamic where
  showsPrec _ value = showString "<<" . shows (dynTypeRep value) . showString ">>"

instance Exception Dynamic

toDyn :: Typeable a => a -> Dynamic
toDyn x = Dynamic (typeOf x) x

fromDynamic :: forall a. Typeable a => Dynamic -> Maybe a
fromDynamic (Dynamic rep x) = if rep == typeRep (Proxy :: Proxy a) then Just (unsafeCoerce# x) else Nothing

fromDyn :: Typeable a => Dynamic -> a -> a
fromDyn value fallback = fromMaybe fallback (fromDynamic value)

dynApply :: Dynamic -> Dynamic -> Maybe Dynamic
dynApply (Dynamic function f) (Dynamic argument x) =
  (\result -> Dynamic result (unsafeCoerce# f x)) <$> funResultTy function argument

dynApp :: Dynamic -> Dynamic -> Dynamic
dynApp f x = fromMaybe mismatch (dynApply f x)
  where
    mismatch = errorWithoutStackTrace
      ("Type error in dynamic application.\nCan't apply function " ++ show f ++ " to argument " ++ show x)

dynTypeRep :: Dynamic -> TypeRep
dynTypeRep (Dynamic rep _) = rep
