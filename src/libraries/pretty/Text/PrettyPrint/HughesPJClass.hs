-- | A class of the types that can be pretty-printed.
module Text.PrettyPrint.HughesPJClass
  (Pretty (..), PrettyLevel (..), prettyNormal, prettyShow, prettyParen, module Text.PrettyPrint.HughesPJ) where

import Text.PrettyPrint.HughesPJ

newtype PrettyLevel = PrettyLevel Int
  deriving (Eq, Ord, Show)

prettyNormal :: PrettyLevel
prettyNormal = PrettyLevel 0

class Pretty a where
  pPrintPrec :: PrettyLevel -> Rational -> a -> Doc
  pPrint :: a -> Doc
  pPrintList :: PrettyLevel -> [a] -> Doc
  pPrintPrec _ _ = pPrint
  pPrint = pPrintPrec prettyNormal 0
  pPrintList level = brackets . fsep . punctuate comma . map (pPrintPrec level 0)

prettyShow :: Pretty a => a -> String
prettyShow = render . pPrint

prettyParen :: Bool -> Doc -> Doc
prettyParen = maybeParens

applied :: Pretty a => String -> PrettyLevel -> Rational -> a -> Doc
applied name level precedence x = maybeParens (precedence > 10) (text name <+> pPrintPrec level 11 x)

tupled :: [Doc] -> Doc
tupled = parens . fsep . punctuate comma

instance Pretty Int where pPrint = int
instance Pretty Integer where pPrint = integer
instance Pretty Float where pPrint = float
instance Pretty Double where pPrint = double
instance Pretty () where pPrint = text . show
instance Pretty Bool where pPrint = text . show
instance Pretty Ordering where pPrint = text . show
instance Pretty a => Pretty [a] where pPrintPrec level _ = pPrintList level

instance Pretty Char where
  pPrint = char
  pPrintList _ = text . show

instance Pretty a => Pretty (Maybe a) where
  pPrintPrec level precedence = maybe (text "Nothing") (applied "Just" level precedence)

instance (Pretty a, Pretty b) => Pretty (Either a b) where
  pPrintPrec level precedence = either (applied "Left" level precedence) (applied "Right" level precedence)

instance (Pretty a, Pretty b) => Pretty (a, b) where
  pPrintPrec level _ (a, b) = tupled [pPrintPrec level 0 a, pPrintPrec level 0 b]

instance (Pretty a, Pretty b, Pretty c) => Pretty (a, b, c) where
  pPrintPrec level _ (a, b, c) = tupled [pPrintPrec level 0 a, pPrintPrec level 0 b, pPrintPrec level 0 c]
