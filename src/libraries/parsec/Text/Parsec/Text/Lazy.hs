-- | Parsers of a lazy 'Text'.
module Text.Parsec.Text.Lazy (Parser, GenParser, parseFromFile) where

import Data.Text.Lazy (Text)
import qualified Data.Text.Lazy.IO as File
import Text.Parsec.Error
import Text.Parsec.Prim

type Parser = Parsec Text ()
type GenParser u = Parsec Text u

parseFromFile :: Parser a -> FilePath -> IO (Either ParseError a)
parseFromFile p path = parse p path <$> File.readFile path
