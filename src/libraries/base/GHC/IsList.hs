{-# LANGUAGE TypeFamilies #-}

-- | What lists in brackets mean under OverloadedLists.
module GHC.IsList (IsList (..)) where

import Control.Applicative (ZipList (..))
import Data.List.NonEmpty (NonEmpty)
import qualified Data.List.NonEmpty as NonEmpty
import Data.Version (Version (..))

class IsList l where
  type Item l
  fromList :: [Item l] -> l
  toList :: l -> [Item l]

  -- | Given the length as well.
  fromListN :: Int -> [Item l] -> l
  fromListN _ = fromList

instance IsList [a] where
  type Item [a] = a
  fromList = id
  toList = id

instance IsList (ZipList a) where
  type Item (ZipList a) = a
  fromList = ZipList
  toList = getZipList

instance IsList (NonEmpty a) where
  type Item (NonEmpty a) = a
  fromList = NonEmpty.fromList
  toList = NonEmpty.toList

instance IsList Version where
  type Item Version = Int
  fromList branch = Version branch []
  toList = versionBranch
