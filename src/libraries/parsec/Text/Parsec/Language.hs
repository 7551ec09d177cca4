-- | Descriptions of languages, to use or to change.
module Text.Parsec.Language (LanguageDef, GenLanguageDef, emptyDef, haskellStyle, javaStyle, haskellDef, haskell) where

import Text.Parsec
import Text.Parsec.Token

emptyDef, haskellStyle, javaStyle, haskellDef :: LanguageDef u
emptyDef = LanguageDef
  { commentStart = "", commentEnd = "", commentLine = "", nestedComments = True
  , identStart = letter <|> char '_', identLetter = alphaNum <|> oneOf "_'"
  , opStart = opLetter emptyDef, opLetter = oneOf ":!#$%&*+./<=>?@\\^|-~"
  , reservedNames = [], reservedOpNames = [], caseSensitive = True
  }
haskellStyle = emptyDef {commentStart = "{-", commentEnd = "-}", commentLine = "--", identStart = letter}
javaStyle = haskellStyle {commentStart = "/*", commentEnd = "*/", commentLine = "//", caseSensitive = False}
haskellDef = haskellStyle
  { identLetter = identLetter haskellStyle <|> char '#'
  , reservedOpNames = words ":: .. = \\ | <- -> @ ~ =>"
  , reservedNames = words "let in case of if then else data type class default deriving do import infix infixl infixr"
      ++ words "instance module newtype where primitive foreign export _ccall_ _casm_ forall"
  }

haskell :: TokenParser u
haskell = makeTokenParser haskellDef
