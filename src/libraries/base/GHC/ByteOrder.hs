module GHC.ByteOrder (ByteOrder (..), targetByteOrder) where

data ByteOrder = BigEndian | LittleEndian
  deriving (Eq, Ord, Show, Read, Enum, Bounded)

targetByteOrder :: ByteOrder
targetByteOrder = LittleEndian
