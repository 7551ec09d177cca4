{-# LANGUAGE MagicHash, NoImplicitPrelude, PolyKinds, RoleAnnotations, ScopedTypeVariables #-}

-- | Types as values. The type checker makes every instance, from 'typeConstructor#' and 'typeApplication#'.
module Data.Typeable.Internal
  ( Typeable (..), Shape (..), TypeRep (..), SomeTypeRep (..), TyCon (..), typeConstructor#, typeApplication#
  , shapeOf, someShape, splitShape, kindOfShape, function, asFunction, cast
  ) where

import GHC.Base
import GHC.List
import GHC.Show

class Typeable a where
  typeRep# :: Shape

data TyCon = TyCon { tyConName :: String, tyConModule :: String, tyConKind :: Shape }

-- | A 'Variable' occurs only in the kind of a constructor.
data Shape = Constructor TyCon | Application Shape Shape | Variable String
  deriving (Eq, Ord)

type role TypeRep nominal
newtype TypeRep a = TypeRep Shape
  deriving (Eq, Ord)

data SomeTypeRep = forall a. SomeTypeRep !(TypeRep a)

instance Eq TyCon where
  TyCon name home _ == TyCon name' home' _ = name == name' && home == home'

instance Ord TyCon where
  compare (TyCon name home _) (TyCon name' home' _) = if name == name' then compare home home' else compare name name'

instance Eq SomeTypeRep where
  a == b = shapeOf a == shapeOf b

instance Ord SomeTypeRep where
  compare a b = compare (shapeOf a) (shapeOf b)

shapeOf :: SomeTypeRep -> Shape
shapeOf (SomeTypeRep (TypeRep shape)) = shape

someShape :: Shape -> SomeTypeRep
someShape shape = SomeTypeRep (TypeRep shape)

typeConstructor# :: Addr# -> Addr# -> Addr# -> Shape
typeConstructor# home name kind = Constructor (TyCon (unpackCString# name) (unpackCString# home) described)
  where described = case readKind (unpackCString# kind) of (shape, _) -> shape
{-# NOINLINE typeConstructor# #-}

typeApplication# :: Shape -> Shape -> Shape
typeApplication# = Application

cast :: forall a b. (Typeable a, Typeable b) => a -> Maybe b
cast x = if typeRep# @a == typeRep# @b then Just (unsafeCoerce# x) else Nothing
{-# NOINLINE cast #-} -- Code that relies on the new type must not be moved above the test.

splitShape :: Shape -> (TyCon, [Shape])
splitShape = go []
  where
    go arguments (Constructor constructor) = (constructor, arguments)
    go arguments (Application applied argument) = go (argument : arguments) applied
    go arguments (Variable _) = go arguments star

star :: Shape
star = Constructor (TyCon "Type" "GHC.Types" star)

function :: Shape -> Shape -> Shape
function from = Application (Application arrow from)
  where arrow = Constructor (TyCon "->" "GHC.Types" (function star (function star star)))

asFunction :: Shape -> Maybe (Shape, Shape)
asFunction (Application (Application (Constructor (TyCon "->" _ _)) from) to) = Just (from, to)
asFunction _ = Nothing

-- | The compiler writes a kind as words in prefix order.
readKind :: String -> (Shape, String)
readKind text = case word text of
  ("*", rest) -> (star, rest)
  (">", rest) -> two function rest
  ("@", rest) -> two Application rest
  ('?' : number, rest) -> (Variable number, rest)
  (home, rest) -> case word rest of (name, rest') -> (Constructor (TyCon name home star), rest')
  where
    word from = case break (== ' ') from of (first, rest) -> (first, drop 1 rest)
    two combine from = case readKind from of
      (first, rest) -> case readKind rest of (second, rest') -> (combine first second, rest')

-- | What the kinds of its arguments make of the variables in a constructor's kind, and the kind that is left.
applyKind :: Shape -> [Shape] -> ([(String, Shape)], Shape)
applyKind kind arguments = case (asFunction kind, arguments) of
  (Just (from, to), first : rest) -> case applyKind to rest of (later, result) -> (match from (kindOfShape first) ++ later, result)
  _ -> ([], kind)
  where
    match (Variable number) actual = [(number, actual)]
    match (Application f x) (Application g y) = match f g ++ match x y
    match _ _ = []

substitute :: [(String, Shape)] -> Shape -> Shape
substitute known (Variable number) = case lookup number known of { Just kind -> kind; Nothing -> star }
substitute known (Application f x) = Application (substitute known f) (substitute known x)
substitute _ shape = shape

kindOfShape :: Shape -> Shape
kindOfShape shape = case splitShape shape of
  (constructor, arguments) -> case applyKind (tyConKind constructor) arguments of (known, result) -> substitute known result

-- | GHC shows these before the other arguments of a constructor that is polymorphic in its kind.
kindArguments :: TyCon -> [Shape] -> [Shape]
kindArguments (TyCon _ _ kind) arguments = case applyKind kind arguments of
  (known, _) -> map (substitute known) (variables kind [])
  where
    variables shape@(Variable _) later = shape : filter (/= shape) later
    variables (Application f x) later = variables f (variables x later)
    variables _ later = later

instance Show TyCon where
  showsPrec _ = showString . tyConName

instance Show (TypeRep a) where
  showsPrec outer (TypeRep shape) = showsShape outer shape

instance Show SomeTypeRep where
  showsPrec outer = showsShape outer . shapeOf

showsShape :: Int -> Shape -> ShowS
showsShape outer shape = case splitShape shape of
  (TyCon "Type" "GHC.Types" _, []) -> showChar '*'
  (TyCon "[]" _ _, [element]) -> showChar '[' . showsShape 0 element . showChar ']'
  (TyCon "->" _ _, [from, to]) -> showParen (outer > 8) (showsShape 9 from . showString " -> " . showsShape 8 to)
  (TyCon ('(' : commas) _ _, fields@(first : rest@(_ : _)))
    | length commas == length fields -> showParen True (showsShape 0 first . each ',' 0 rest)
  (constructor, arguments) -> case kindArguments constructor arguments ++ arguments of
    [] -> prefix constructor
    shown -> showParen (outer > 9) (prefix constructor . each ' ' 10 shown)
  where
    each separator level = foldr (\part more -> showChar separator . showsShape level part . more) id
    prefix (TyCon name _ _) = showParen (head name `elem` ":!#$%&*+./<=>?@\\^|-~") (showString name)
