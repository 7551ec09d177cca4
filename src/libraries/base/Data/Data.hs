{-# LANGUAGE MagicHash, RankNTypes, ScopedTypeVariables #-}

-- | Folding over the fields of any value, and building a value from a description of its constructor.
module Data.Data
  ( module Data.Typeable, Data (..)
  , DataType, mkDataType, mkIntType, mkFloatType, mkCharType, mkNoRepType, dataTypeName, DataRep (..), dataTypeRep
  , repConstr, isAlgType, dataTypeConstrs, indexConstr, maxConstrIndex, isNorepType
  , Constr, ConIndex, Fixity (..), mkConstr, mkIntegralConstr, mkRealConstr, mkCharConstr
  , constrType, ConstrRep (..), constrRep, constrFields, constrFixity, constrIndex, showConstr, readConstr
  , tyconUQname, tyconModule, fromConstr, fromConstrB, fromConstrM
  ) where

import Control.Applicative (Const (..), ZipList (..))
import Control.Monad (MonadPlus (..))
import Data.Complex (Complex (..))
import Data.Fixed (Fixed (..))
import Data.Functor.Compose (Compose (..))
import Data.Functor.Identity (Identity (..))
import qualified Data.Functor.Product as Functor
import qualified Data.Functor.Sum as Functor
import Data.Int
import Data.List (elemIndex, find)
import Data.List.NonEmpty (NonEmpty (..))
import qualified Data.Monoid as Monoid
import Data.Ord (Down (..))
import Data.Ratio (Ratio, denominator, numerator, (%))
import qualified Data.Semigroup as Semigroup
import Data.Typeable
import Data.Version (Version (..))
import Data.Void (Void)
import Data.Word
import GHC.Arr (Array, Ix, bounds, elems, listArray)
import GHC.ForeignPtr (ForeignPtr)
import GHC.Ptr (Ptr)
import GHC.Tuple (Solo (..))
import Numeric.Natural (Natural)
import Text.Read (readMaybe)

class Typeable a => Data a where
  gfoldl :: (forall d b. Data d => c (d -> b) -> d -> c b) -> (forall g. g -> c g) -> a -> c a
  gfoldl _ start = start

  gunfold :: (forall b r. Data b => c (b -> r) -> c r) -> (forall r. r -> c r) -> Constr -> c a
  toConstr :: a -> Constr
  dataTypeOf :: a -> DataType

  dataCast1 :: Typeable t => (forall d. Data d => c (t d)) -> Maybe (c a)
  dataCast1 _ = Nothing

  dataCast2 :: Typeable t => (forall d e. (Data d, Data e) => c (t d e)) -> Maybe (c a)
  dataCast2 _ = Nothing

  gmapT :: (forall b. Data b => b -> b) -> a -> a
  gmapT f = runIdentity . gfoldl (\(Identity rest) field -> Identity (rest (f field))) Identity

  gmapQl :: forall r r'. (r -> r' -> r) -> r -> (forall d. Data d => d -> r') -> a -> r
  gmapQl combine start f = foldl combine start . gmapQ f

  gmapQr :: forall r r'. (r' -> r -> r) -> r -> (forall d. Data d => d -> r') -> a -> r
  gmapQr combine end f = foldr combine end . gmapQ f

  gmapQ :: (forall d. Data d => d -> u) -> a -> [u]
  gmapQ f = reverse . getConst . gfoldl (\(Const earlier) field -> Const (f field : earlier)) (\_ -> Const [])

  gmapQi :: forall u. Int -> (forall d. Data d => d -> u) -> a -> u
  gmapQi position f x = gmapQ f x !! position

  gmapM :: forall m. Monad m => (forall d. Data d => d -> m d) -> a -> m a
  gmapM f = gfoldl (\earlier field -> earlier >>= \rest -> f field >>= return . rest) return

  -- | Keeps the fields for which the function fails, and fails if it does for all.
  gmapMp :: forall m. MonadPlus m => (forall d. Data d => d -> m d) -> a -> m a
  gmapMp = changeFields True

  -- | Likewise, and changes only the first field for which it succeeds.
  gmapMo :: forall m. MonadPlus m => (forall d. Data d => d -> m d) -> a -> m a
  gmapMo = changeFields False

-- | With whether any field has been changed.
newtype Changing m a = Changing (m (a, Bool))

changeFields :: forall m a. (MonadPlus m, Data a) => Bool -> (forall d. Data d => d -> m d) -> a -> m a
changeFields goesOn f x = case gfoldl step (\rest -> Changing (return (rest, False))) x of
  Changing action -> action >>= \(result, changed) -> if changed then return result else mzero
  where
    step :: Data d => Changing m (d -> b) -> d -> Changing m b
    step (Changing earlier) field = Changing $ earlier >>= \(rest, changed) ->
      let kept = return (rest field, changed)
       in if changed && not goesOn then kept else (f field >>= \new -> return (rest new, True)) `mplus` kept

fromConstr :: Data a => Constr -> a
fromConstr = fromConstrB (errorWithoutStackTrace "Data.Data.fromConstr")

fromConstrB :: Data a => (forall d. Data d => d) -> Constr -> a
fromConstrB field = runIdentity . gunfold (\(Identity rest) -> Identity (rest field)) Identity

fromConstrM :: forall m a. (Monad m, Data a) => (forall d. Data d => m d) -> Constr -> m a
fromConstrM field = gunfold (\earlier -> earlier >>= \rest -> field >>= return . rest) return

-- * Descriptions

data DataType = DataType { tycon :: String, datarep :: DataRep }
  deriving (Show)

data DataRep = AlgRep [Constr] | IntRep | FloatRep | CharRep | NoRep
  deriving (Eq, Show)

data Constr = Constr ConstrRep String [String] Fixity DataType

data ConstrRep = AlgConstr ConIndex | IntConstr Integer | FloatConstr Rational | CharConstr Char
  deriving (Eq, Show)

-- | From 1.
type ConIndex = Int

data Fixity = Prefix | Infix
  deriving (Eq, Show)

instance Eq Constr where
  a == b = constrRep a == constrRep b

instance Show Constr where
  show = showConstr

mkDataType :: String -> [Constr] -> DataType
mkDataType name = DataType name . AlgRep

mkIntType, mkFloatType, mkCharType, mkNoRepType :: String -> DataType
mkIntType name = DataType name IntRep
mkFloatType name = DataType name FloatRep
mkCharType name = DataType name CharRep
mkNoRepType name = DataType name NoRep

-- | For a derived instance: each constructor's name and labels, and whether it is an operator.
derivedDataType# :: String -> [((String, [String]), Bool)] -> DataType
derivedDataType# name constructors = described
  where
    described = mkDataType name (zipWith describe [1 ..] constructors)
    describe index ((text, labels), isInfix) = Constr (AlgConstr index) text labels (if isInfix then Infix else Prefix) described

dataTypeName :: DataType -> String
dataTypeName = tycon

dataTypeRep :: DataType -> DataRep
dataTypeRep = datarep

isAlgType, isNorepType :: DataType -> Bool
isAlgType described = case datarep described of { AlgRep _ -> True; _ -> False }
isNorepType described = datarep described == NoRep

dataTypeConstrs :: DataType -> [Constr]
dataTypeConstrs (DataType _ (AlgRep constructors)) = constructors
dataTypeConstrs described = unsupported "dataTypeConstrs" described "an algebraic"

unsupported :: String -> DataType -> String -> a
unsupported function described sort = errorWithoutStackTrace
  ("Data.Data." ++ function ++ " is not supported for " ++ tycon described ++ ", as it is not " ++ sort ++ " data type.")

indexConstr :: DataType -> ConIndex -> Constr
indexConstr described index = dataTypeConstrs described !! (index - 1)

maxConstrIndex :: DataType -> ConIndex
maxConstrIndex = length . dataTypeConstrs

-- | Its index is its place among the type's constructors.
mkConstr :: DataType -> String -> [String] -> Fixity -> Constr
mkConstr described name labels fixity = Constr (AlgConstr index) name labels fixity described
  where
    index = maybe missing (+ 1) (elemIndex name (map showConstr (dataTypeConstrs described)))
    missing = errorWithoutStackTrace ("Data.Data.mkConstr: couldn't find constructor " ++ name)

primitive :: String -> String -> DataRep -> DataType -> String -> ConstrRep -> Constr
primitive function sort needed described text rep
  | datarep described == needed = Constr rep text [] Prefix described
  | otherwise = unsupported function described sort

mkIntegralConstr :: (Integral a, Show a) => DataType -> a -> Constr
mkIntegralConstr described n = primitive "mkIntegralConstr" "an Integral" IntRep described (show n) (IntConstr (toInteger n))

mkRealConstr :: (Real a, Show a) => DataType -> a -> Constr
mkRealConstr described x = primitive "mkRealConstr" "a Real" FloatRep described (show x) (FloatConstr (toRational x))

mkCharConstr :: DataType -> Char -> Constr
mkCharConstr described c = primitive "mkCharConstr" "an Char" CharRep described (show c) (CharConstr c)

repConstr :: DataType -> ConstrRep -> Constr
repConstr described rep = case rep of
  AlgConstr index -> indexConstr described index
  IntConstr n -> mkIntegralConstr described n
  FloatConstr x -> mkRealConstr described x
  CharConstr c -> mkCharConstr described c

readConstr :: DataType -> String -> Maybe Constr
readConstr described text = case datarep described of
  AlgRep constructors -> find ((== text) . showConstr) constructors
  IntRep -> written IntConstr
  FloatRep -> written (\x -> FloatConstr (toRational (x :: Double)))
  CharRep -> written CharConstr
  NoRep -> Nothing
  where
    written :: Read a => (a -> ConstrRep) -> Maybe Constr
    written rep = (\value -> Constr (rep value) text [] Prefix described) <$> readMaybe text

constrRep :: Constr -> ConstrRep
constrRep (Constr rep _ _ _ _) = rep

showConstr :: Constr -> String
showConstr (Constr _ text _ _ _) = text

constrFields :: Constr -> [String]
constrFields (Constr _ _ labels _ _) = labels

constrFixity :: Constr -> Fixity
constrFixity (Constr _ _ _ fixity _) = fixity

constrType :: Constr -> DataType
constrType (Constr _ _ _ _ described) = described

constrIndex :: Constr -> ConIndex
constrIndex (Constr (AlgConstr index) _ _ _ _) = index
constrIndex constructor = unsupported "constrIndex" (constrType constructor) "an algebraic"

tyconUQname, tyconModule :: String -> String
tyconUQname = reverse . takeWhile (/= '.') . reverse
tyconModule = reverse . drop 1 . dropWhile (/= '.') . reverse

-- * Instances for the types of base

unfoldNumber :: Num a => (a -> c a) -> Constr -> c a
unfoldNumber start constructor = case constrRep constructor of
  IntConstr n -> start (fromInteger n)
  _ -> wrongConstructor constructor

unfoldFraction :: Fractional a => (a -> c a) -> Constr -> c a
unfoldFraction start constructor = case constrRep constructor of
  FloatConstr x -> start (fromRational x)
  _ -> wrongConstructor constructor

wrongConstructor :: Constr -> a
wrongConstructor constructor = errorWithoutStackTrace ("Data.Data.gunfold: Constructor " ++ show constructor ++ " is of another type.")

wholeConstr :: (Data a, Integral a, Show a) => a -> Constr
wholeConstr n = mkIntegralConstr (dataTypeOf n) n

instance Data Int where { gunfold _ start = unfoldNumber start; toConstr = wholeConstr; dataTypeOf _ = mkIntType "Prelude.Int" }
instance Data Int8 where { gunfold _ start = unfoldNumber start; toConstr = wholeConstr; dataTypeOf _ = mkIntType "Data.Int.Int8" }
instance Data Int16 where { gunfold _ start = unfoldNumber start; toConstr = wholeConstr; dataTypeOf _ = mkIntType "Data.Int.Int16" }
instance Data Int32 where { gunfold _ start = unfoldNumber start; toConstr = wholeConstr; dataTypeOf _ = mkIntType "Data.Int.Int32" }
instance Data Int64 where { gunfold _ start = unfoldNumber start; toConstr = wholeConstr; dataTypeOf _ = mkIntType "Data.Int.Int64" }
instance Data Word where { gunfold _ start = unfoldNumber start; toConstr = wholeConstr; dataTypeOf _ = mkIntType "Data.Word.Word" }
instance Data Word8 where { gunfold _ start = unfoldNumber start; toConstr = wholeConstr; dataTypeOf _ = mkIntType "Data.Word.Word8" }
instance Data Word16 where { gunfold _ start = unfoldNumber start; toConstr = wholeConstr; dataTypeOf _ = mkIntType "Data.Word.Word16" }
instance Data Word32 where { gunfold _ start = unfoldNumber start; toConstr = wholeConstr; dataTypeOf _ = mkIntType "Data.Word.Word32" }
instance Data Word64 where { gunfold _ start = unfoldNumber start; toConstr = wholeConstr; dataTypeOf _ = mkIntType "Data.Word.Word64" }
instance Data Integer where { gunfold _ start = unfoldNumber start; toConstr = wholeConstr; dataTypeOf _ = mkIntType "Prelude.Integer" }
instance Data Natural where { gunfold _ start = unfoldNumber start; toConstr = wholeConstr; dataTypeOf _ = mkIntType "Numeric.Natural.Natural" }

instance Data Float where
  gunfold _ start = unfoldFraction start
  toConstr x = mkRealConstr (dataTypeOf x) x
  dataTypeOf _ = mkFloatType "Prelude.Float"

instance Data Double where
  gunfold _ start = unfoldFraction start
  toConstr x = mkRealConstr (dataTypeOf x) x
  dataTypeOf _ = mkFloatType "Prelude.Double"

instance Data Char where
  gunfold _ start constructor = case constrRep constructor of
    CharConstr c -> start c
    _ -> wrongConstructor constructor
  toConstr c = mkCharConstr (dataTypeOf c) c
  dataTypeOf _ = mkCharType "Prelude.Char"

instance (Data a, Integral a) => Data (Ratio a) where
  gfoldl step start x = start (%) `step` numerator x `step` denominator x
  gunfold step start _ = step (step (start (%)))
  toConstr x = indexConstr (dataTypeOf x) 1
  dataTypeOf _ = derivedDataType# "GHC.Real.Ratio" [((":%", []), True)]

instance (Data i, Data e, Ix i) => Data (Array i e) where
  gfoldl step start array = start (listArray (bounds array)) `step` elems array
  gunfold _ _ _ = errorWithoutStackTrace "Data.Data.gunfold(Array)"
  toConstr _ = errorWithoutStackTrace "Data.Data.toConstr(Array)"
  dataTypeOf _ = mkNoRepType "Data.Array.Array"
  dataCast2 f = gcast2 f

instance Data a => Data (Ptr a) where
  gunfold _ _ _ = errorWithoutStackTrace "Data.Data.gunfold(Ptr)"
  toConstr _ = errorWithoutStackTrace "Data.Data.toConstr(Ptr)"
  dataTypeOf _ = mkNoRepType "GHC.Ptr.Ptr"

instance Data a => Data (ForeignPtr a) where
  gunfold _ _ _ = errorWithoutStackTrace "Data.Data.gunfold(ForeignPtr)"
  toConstr _ = errorWithoutStackTrace "Data.Data.toConstr(ForeignPtr)"
  dataTypeOf _ = mkNoRepType "GHC.ForeignPtr.ForeignPtr"

deriving instance Data ()
deriving instance (Data a, Data b) => Data (a, b)
deriving instance (Data a, Data b, Data c) => Data (a, b, c)
deriving instance (Data a, Data b, Data c, Data d) => Data (a, b, c, d)
deriving instance (Data a, Data b, Data c, Data d, Data e) => Data (a, b, c, d, e)
deriving instance (Data a, Data b, Data c, Data d, Data e, Data f) => Data (a, b, c, d, e, f)
deriving instance (Data a, Data b, Data c, Data d, Data e, Data f, Data g) => Data (a, b, c, d, e, f, g)
deriving instance Data a => Data (Solo a)
deriving instance Typeable a => Data (Fixed a)
deriving instance (Typeable f, Typeable g, Typeable a, Data (f (g a))) => Data (Compose f g a)
deriving instance (Typeable f, Typeable g, Typeable a, Data (f a), Data (g a)) => Data (Functor.Product f g a)
deriving instance (Typeable f, Typeable g, Typeable a, Data (f a), Data (g a)) => Data (Functor.Sum f g a)
deriving instance (Typeable f, Data a, Data (f a)) => Data (Monoid.Alt f a)
deriving instance (Typeable f, Data a, Data (f a)) => Data (Monoid.Ap f a)
deriving instance Data a => Data (Semigroup.Option a)
deriving instance Data a => Data (Semigroup.WrappedMonoid a)
deriving instance Data Bool
deriving instance Data Ordering
deriving instance Data Void
deriving instance Data Version
deriving instance Data a => Data [a]
deriving instance Data a => Data (NonEmpty a)
deriving instance Data a => Data (Maybe a)
deriving instance (Data a, Data b) => Data (Either a b)
deriving instance Data a => Data (Proxy a)
deriving instance Data a => Data (Complex a)
deriving instance Data a => Data (Down a)
deriving instance Data a => Data (Identity a)
deriving instance (Data a, Typeable b) => Data (Const a b)
deriving instance Data a => Data (ZipList a)
deriving instance Data Monoid.All
deriving instance Data Monoid.Any
deriving instance Data a => Data (Monoid.Dual a)
deriving instance Data a => Data (Monoid.Sum a)
deriving instance Data a => Data (Monoid.Product a)
deriving instance Data a => Data (Monoid.First a)
deriving instance Data a => Data (Monoid.Last a)
deriving instance Data a => Data (Semigroup.Min a)
deriving instance Data a => Data (Semigroup.Max a)
deriving instance Data a => Data (Semigroup.First a)
deriving instance Data a => Data (Semigroup.Last a)
deriving instance (Data a, Data b) => Data (Semigroup.Arg a b)
