{-# LANGUAGE FunctionalDependencies, PolyKinds #-}

-- | Fields by name. The type checker makes an instance for each field of a record.
module GHC.Records (HasField (..)) where

class HasField name record a | name record -> a where
  getField :: record -> a
