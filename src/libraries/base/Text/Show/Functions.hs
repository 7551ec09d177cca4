-- | Lets a type with a function in it derive 'Show'.
module Text.Show.Functions () where

instance Show (a -> b) where
  showsPrec _ _ = showString "<function>"
