-- | Texts that are joined in constant time.
module Data.Text.Lazy.Builder
  ( Builder, toLazyText, singleton, fromText, fromLazyText, fromString, flush
  , toLazyTextWith
  ) where

import qualified Data.String as String
import qualified Data.Text as S
import qualified Data.Text.Lazy as L

newtype Builder = Builder ShowS

instance Semigroup Builder where
  Builder first <> Builder second = Builder (first . second)

instance Monoid Builder where
  mempty = Builder id

instance String.IsString Builder where
  fromString = fromString

instance Show Builder where
  show = show . toLazyText

instance Eq Builder where
  a == b = toLazyText a == toLazyText b

instance Ord Builder where
  compare a b = compare (toLazyText a) (toLazyText b)

toLazyTextWith :: Int -> Builder -> L.Text
toLazyTextWith _ = toLazyText

toLazyText :: Builder -> L.Text
toLazyText (Builder text) = L.pack (text "")

singleton :: Char -> Builder
singleton = Builder . showChar

fromText :: S.Text -> Builder
fromText text = Builder (\rest -> S.foldr (:) rest text)

fromLazyText :: L.Text -> Builder
fromLazyText text = Builder (\rest -> L.foldr (:) rest text)

fromString :: String -> Builder
fromString = Builder . showString

flush :: Builder
flush = mempty
