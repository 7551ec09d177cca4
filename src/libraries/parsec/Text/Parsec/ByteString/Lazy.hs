-- | Parsers of a lazy 'ByteString'.
module Text.Parsec.ByteString.Lazy (Parser, GenParser, parseFromFile) where

import Data.ByteString.Lazy (ByteString)
import qualified Data.ByteString.Lazy as File
import Text.Parsec.Error
import Text.Parsec.Prim

type Parser = Parsec ByteString ()
type GenParser t u = Parsec ByteString u

parseFromFile :: Parser a -> FilePath -> IO (Either ParseError a)
parseFromFile p path = parse p path <$> File.readFile path
