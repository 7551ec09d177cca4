-- | Parsers of several parts that may come in any order.
module Text.Parsec.Perm (PermParser, StreamPermParser, permute, (<||>), (<$$>), (<|?>), (<$?>)) where

import Data.Functor.Identity (Identity)
import Text.Parsec

infixl 1 <||>, <|?>
infixl 2 <$$>, <$?>

-- | Its result if no more parts come, and each part that may come next with what follows it.
data StreamPermParser s u a = Parts (Maybe a) [Parsec s u (StreamPermParser s u a)]

type PermParser = StreamPermParser

permute :: Stream s Identity t => StreamPermParser s u a -> Parsec s u a
permute (Parts result nexts) = choice (map (>>= permute) nexts ++ maybe [] (pure . pure) result)

mapParts :: (a -> b) -> StreamPermParser s u a -> StreamPermParser s u b
mapParts f (Parts result nexts) = Parts (f <$> result) (map (fmap (mapParts f)) nexts)

-- | With the value that stands for the part if it is left out.
addPart :: Maybe a -> Parsec s u a -> StreamPermParser s u (a -> b) -> StreamPermParser s u b
addPart absent part others@(Parts result nexts) =
  Parts (result <*> absent) (((\x -> mapParts ($ x) others) <$> part) : map (fmap (addPart absent part)) nexts)

(<||>) :: Stream s Identity t => StreamPermParser s u (a -> b) -> Parsec s u a -> StreamPermParser s u b
others <||> part = addPart Nothing part others

(<|?>) :: Stream s Identity t => StreamPermParser s u (a -> b) -> (a, Parsec s u a) -> StreamPermParser s u b
others <|?> (absent, part) = addPart (Just absent) part others

(<$$>) :: Stream s Identity t => (a -> b) -> Parsec s u a -> StreamPermParser s u b
f <$$> part = Parts (Just f) [] <||> part

(<$?>) :: Stream s Identity t => (a -> b) -> (a, Parsec s u a) -> StreamPermParser s u b
f <$?> part = Parts (Just f) [] <|?> part
