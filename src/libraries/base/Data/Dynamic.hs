{-# LANGUAGE GADTs, ScopedTypeVariables #-}

-- | Values that carry their type with them.
module Data.Dynamic (Dynamic (..), toDyn, fromDyn, fromDynamic, dynApply, dynApp, dynTypeRep, Typeable) where

import Data.Maybe (fromMaybe)
import GHC.Exception (Exception)
import Type.Reflection

data Dynamic = forall a. Dynamic (TypeRep a) a

instance Show Dynamic where
  showsPrec _ value = showString "<<" . shows (dynTypeRep value) . showString ">>"

instance Exception Dynamic

toDyn :: Typeable a => a -> Dynamic
toDyn = Dynamic typeRep

fromDynamic :: forall a. Typeable a => Dynamic -> Maybe a
fromDynamic (Dynamic rep x) = case eqTypeRep rep (typeRep @a) of
  Just HRefl -> Just x
  Nothing -> Nothing

fromDyn :: Typeable a => Dynamic -> a -> a
fromDyn value fallback = fromMaybe fallback (fromDynamic value)

dynApply :: Dynamic -> Dynamic -> Maybe Dynamic
dynApply (Dynamic (Fun from to) f) (Dynamic argument x) | Just HRefl <- eqTypeRep from argument = Just (Dynamic to (f x))
dynApply _ _ = Nothing

dynApp :: Dynamic -> Dynamic -> Dynamic
dynApp f x = fromMaybe mismatch (dynApply f x)
  where
    mismatch = errorWithoutStackTrace
      ("Type error in dynamic application.\nCan't apply function " ++ show f ++ " to argument " ++ show x)

dynTypeRep :: Dynamic -> SomeTypeRep
dynTypeRep (Dynamic rep _) = SomeTypeRep rep
