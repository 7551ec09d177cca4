{-# LANGUAGE DataKinds, MagicHash, PolyKinds, ScopedTypeVariables, TypeFamilies #-}

-- | Any data type as sums and products, so that a function can be written once for all of them.
module GHC.Generics
  ( V1, U1 (..), Par1 (..), Rec1 (..), K1 (..), M1 (..), (:+:) (..), (:*:) (..), (:.:) (..)
  , URec (..), UAddr, UChar, UDouble, UFloat, UInt, UWord
  , Rec0, R, D1, C1, S1, D, C, S
  , Datatype (..), Constructor (..), Selector (..), Meta (..), Fixity (..), FixityI (..), Associativity (..), prec
  , SourceUnpackedness (..), SourceStrictness (..), DecidedStrictness (..)
  , Generic (..), Generic1 (..)
  ) where

import Control.Applicative
import Control.Arrow (Kleisli (..))
import Control.Monad (MonadPlus)
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.Zip (MonadZip (..))
import Data.Bifoldable (Bifoldable (..))
import Data.Bifunctor (Bifunctor (..))
import Data.Bitraversable (Bitraversable (..))
import Data.Char (GeneralCategory (..))
import Data.Complex (Complex (..))
import Data.Functor.Compose (Compose (..))
import Data.Functor.Identity (Identity (..))
import qualified Data.Functor.Product as Functor
import qualified Data.Functor.Sum as Functor
import Data.Ix (Ix)
import Data.Kind (Type)
import Data.List.NonEmpty (NonEmpty (..))
import qualified Data.Monoid as Monoid
import Data.Ord (Down (..))
import Data.Proxy (Proxy (..))
import qualified Data.Semigroup as Semigroup
import Data.Version (Version (..))
import Data.Void (Void)
import GHC.Prim
import GHC.Ptr (Ptr)
import GHC.Stack.Types (SrcLoc (..))
import GHC.Tuple (Solo (..))
import GHC.TypeLits
import System.Exit (ExitCode (..))

infixr 5 :+:
infixr 6 :*:
infixr 7 :.:

class Generic a where
  type Rep a :: Type -> Type
  from :: a -> Rep a x
  to :: Rep a x -> a

class Generic1 (f :: k -> Type) where
  type Rep1 f :: k -> Type
  from1 :: f a -> Rep1 f a
  to1 :: Rep1 f a -> f a

-- * Representations

data V1 p
  deriving (Eq, Ord, Show, Read, Functor, Foldable, Traversable, Generic, Generic1)

data U1 p = U1
  deriving (Eq, Ord, Show, Read, Functor, Foldable, Traversable, Generic, Generic1)

newtype Par1 p = Par1 { unPar1 :: p }
  deriving (Eq, Ord, Show, Read, Semigroup, Monoid, Functor, Foldable, Traversable, Generic, Generic1)

newtype Rec1 f p = Rec1 { unRec1 :: f p }
  deriving (Eq, Ord, Show, Read, Semigroup, Monoid, Functor, Foldable, Traversable, Generic, Generic1)
  deriving (Applicative, Alternative, Monad, MonadPlus)

newtype K1 (i :: Type) c p = K1 { unK1 :: c }
  deriving (Eq, Ord, Show, Read, Semigroup, Monoid, Functor, Foldable, Traversable, Generic, Generic1)

newtype M1 (i :: Type) (c :: Meta) f p = M1 { unM1 :: f p }
  deriving (Eq, Ord, Show, Read, Semigroup, Monoid, Functor, Foldable, Traversable, Generic, Generic1)
  deriving (Applicative, Alternative, Monad, MonadPlus)

data (f :+: g) p = L1 (f p) | R1 (g p)
  deriving (Eq, Ord, Show, Read, Functor, Foldable, Traversable, Generic, Generic1)

data (f :*: g) p = f p :*: g p
  deriving (Eq, Ord, Show, Read, Functor, Foldable, Traversable, Generic, Generic1)

newtype (f :.: g) p = Comp1 { unComp1 :: f (g p) }
  deriving (Eq, Ord, Show, Read, Semigroup, Monoid, Functor, Foldable, Traversable, Generic, Generic1)

-- | A field of an unlifted type.
data family URec a (p :: k)
data instance URec (Ptr ()) p = UAddr { uAddr# :: Addr# } deriving (Functor, Foldable, Traversable)
data instance URec Char p = UChar { uChar# :: Char# }
  deriving (Eq, Ord, Show, Functor, Foldable, Traversable, Generic, Generic1)
data instance URec Double p = UDouble { uDouble# :: Double# }
  deriving (Eq, Ord, Show, Functor, Foldable, Traversable, Generic, Generic1)
data instance URec Float p = UFloat { uFloat# :: Float# }
  deriving (Eq, Ord, Show, Functor, Foldable, Traversable, Generic, Generic1)
data instance URec Int p = UInt { uInt# :: Int# }
  deriving (Eq, Ord, Show, Functor, Foldable, Traversable, Generic, Generic1)
data instance URec Word p = UWord { uWord# :: Word# }
  deriving (Eq, Ord, Show, Functor, Foldable, Traversable, Generic, Generic1)

-- No instance can be derived for a field of this type.
type AddressRep = D1 ('MetaData "URec" "GHC.Generics" "base" 'False) (C1 ('MetaCons "UAddr" 'PrefixI 'True)
  (S1 ('MetaSel ('Just "uAddr#") 'NoSourceUnpackedness 'NoSourceStrictness 'DecidedLazy) UAddr))

instance Generic (URec (Ptr ()) p) where
  type Rep (URec (Ptr ()) p) = AddressRep
  from (UAddr address) = M1 (M1 (M1 (UAddr address)))
  to (M1 (M1 (M1 (UAddr address)))) = UAddr address

instance Generic1 (URec (Ptr ())) where
  type Rep1 (URec (Ptr ())) = AddressRep
  from1 = M1 . M1 . M1
  to1 = unM1 . unM1 . unM1

type UAddr = URec (Ptr ())
type UChar = URec Char
type UDouble = URec Double
type UFloat = URec Float
type UInt = URec Int
type UWord = URec Word

data R
data D
data C
data S

type Rec0 = K1 R
type D1 = M1 D
type C1 = M1 C
type S1 = M1 S

instance Semigroup (V1 p) where
  v <> _ = v

instance Semigroup (U1 p) where
  _ <> _ = U1

instance Monoid (U1 p) where
  mempty = U1

instance Applicative U1 where
  pure _ = U1
  _ <*> _ = U1

instance Alternative U1 where
  empty = U1
  _ <|> _ = U1

instance Monad U1 where
  _ >>= _ = U1

instance MonadPlus U1

instance Applicative Par1 where
  pure = Par1
  Par1 f <*> Par1 x = Par1 (f x)

instance Monad Par1 where
  Par1 x >>= next = next x

instance Monoid c => Applicative (K1 i c) where
  pure _ = K1 mempty
  K1 a <*> K1 b = K1 (a <> b)

instance (Semigroup (f p), Semigroup (g p)) => Semigroup ((f :*: g) p) where
  (a :*: b) <> (c :*: d) = (a <> c) :*: (b <> d)

instance (Monoid (f p), Monoid (g p)) => Monoid ((f :*: g) p) where
  mempty = mempty :*: mempty

instance (Applicative f, Applicative g) => Applicative (f :*: g) where
  pure x = pure x :*: pure x
  (f :*: g) <*> (x :*: y) = (f <*> x) :*: (g <*> y)

instance (Alternative f, Alternative g) => Alternative (f :*: g) where
  empty = empty :*: empty
  (a :*: b) <|> (c :*: d) = (a <|> c) :*: (b <|> d)

instance (Monad f, Monad g) => Monad (f :*: g) where
  (a :*: b) >>= next = (a >>= \x -> case next x of c :*: _ -> c) :*: (b >>= \x -> case next x of _ :*: d -> d)

instance (MonadPlus f, MonadPlus g) => MonadPlus (f :*: g)

instance (Applicative f, Applicative g) => Applicative (f :.: g) where
  pure = Comp1 . pure . pure
  Comp1 f <*> Comp1 x = Comp1 (liftA2 (<*>) f x)

instance (Alternative f, Applicative g) => Alternative (f :.: g) where
  empty = Comp1 empty
  Comp1 a <|> Comp1 b = Comp1 (a <|> b)

-- * Metadata

data Meta
  = MetaData Symbol Symbol Symbol Bool
  | MetaCons Symbol FixityI Bool
  | MetaSel (Maybe Symbol) SourceUnpackedness SourceStrictness DecidedStrictness

data Fixity = Prefix | Infix Associativity Int
  deriving (Eq, Ord, Show, Read, Generic)

data FixityI = PrefixI | InfixI Associativity Nat

data Associativity = LeftAssociative | RightAssociative | NotAssociative
  deriving (Eq, Ord, Show, Read, Enum, Bounded, Ix, Generic)

data SourceUnpackedness = NoSourceUnpackedness | SourceNoUnpack | SourceUnpack
  deriving (Eq, Ord, Show, Read, Enum, Bounded, Ix, Generic)

data SourceStrictness = NoSourceStrictness | SourceLazy | SourceStrict
  deriving (Eq, Ord, Show, Read, Enum, Bounded, Ix, Generic)

data DecidedStrictness = DecidedLazy | DecidedStrict | DecidedUnpack
  deriving (Eq, Ord, Show, Read, Enum, Bounded, Ix, Generic)

prec :: Fixity -> Int
prec Prefix = 10
prec (Infix _ precedence) = precedence

class Datatype (d :: k) where
  datatypeName, moduleName, packageName :: t d (f :: j -> Type) (a :: j) -> String
  isNewtype :: t d (f :: j -> Type) (a :: j) -> Bool
  isNewtype _ = False

class Constructor (c :: k) where
  conName :: t c (f :: j -> Type) (a :: j) -> String
  conFixity :: t c (f :: j -> Type) (a :: j) -> Fixity
  conFixity _ = Prefix
  conIsRecord :: t c (f :: j -> Type) (a :: j) -> Bool
  conIsRecord _ = False

class Selector (s :: k) where
  selName :: t s (f :: j -> Type) (a :: j) -> String
  selSourceUnpackedness :: t s (f :: j -> Type) (a :: j) -> SourceUnpackedness
  selSourceStrictness :: t s (f :: j -> Type) (a :: j) -> SourceStrictness
  selDecidedStrictness :: t s (f :: j -> Type) (a :: j) -> DecidedStrictness

instance (KnownSymbol name, KnownSymbol home, KnownSymbol package, Demote wraps Bool) => Datatype ('MetaData name home package wraps) where
  datatypeName _ = symbolVal (Proxy @name)
  moduleName _ = symbolVal (Proxy @home)
  packageName _ = symbolVal (Proxy @package)
  isNewtype _ = demote @wraps

instance (KnownSymbol name, Demote fixity Fixity, Demote record Bool) => Constructor ('MetaCons name fixity record) where
  conName _ = symbolVal (Proxy @name)
  conFixity _ = demote @fixity
  conIsRecord _ = demote @record

instance (Demote name String, Demote packing SourceUnpackedness, Demote written SourceStrictness, Demote decided DecidedStrictness)
  => Selector ('MetaSel name packing written decided) where
  selName _ = demote @name
  selSourceUnpackedness _ = demote @packing
  selSourceStrictness _ = demote @written
  selDecidedStrictness _ = demote @decided

-- | The value that a piece of metadata stands for.
class Demote meta value where
  demote :: value

instance Demote 'True Bool where demote = True
instance Demote 'False Bool where demote = False
instance Demote 'Nothing String where demote = ""
instance KnownSymbol name => Demote ('Just name) String where demote = symbolVal (Proxy @name)
instance Demote 'PrefixI Fixity where demote = Prefix
instance (Demote side Associativity, KnownNat precedence) => Demote ('InfixI side precedence) Fixity where
  demote = Infix (demote @side) (fromInteger (natVal (Proxy @precedence)))
instance Demote 'LeftAssociative Associativity where demote = LeftAssociative
instance Demote 'RightAssociative Associativity where demote = RightAssociative
instance Demote 'NotAssociative Associativity where demote = NotAssociative
instance Demote 'NoSourceUnpackedness SourceUnpackedness where demote = NoSourceUnpackedness
instance Demote 'SourceNoUnpack SourceUnpackedness where demote = SourceNoUnpack
instance Demote 'SourceUnpack SourceUnpackedness where demote = SourceUnpack
instance Demote 'NoSourceStrictness SourceStrictness where demote = NoSourceStrictness
instance Demote 'SourceLazy SourceStrictness where demote = SourceLazy
instance Demote 'SourceStrict SourceStrictness where demote = SourceStrict
instance Demote 'DecidedLazy DecidedStrictness where demote = DecidedLazy
instance Demote 'DecidedStrict DecidedStrictness where demote = DecidedStrict
instance Demote 'DecidedUnpack DecidedStrictness where demote = DecidedUnpack

instance Bifunctor (K1 i) where bimap f _ = K1 . f . unK1
instance Bifoldable (K1 i) where bifoldMap f _ = f . unK1
instance Bitraversable (K1 i) where bitraverse f _ = fmap K1 . f . unK1

instance MonadFix Par1 where mfix body = let result = body (unPar1 result) in result
instance MonadFix f => MonadFix (Rec1 f) where mfix body = Rec1 (mfix (unRec1 . body))
instance MonadFix f => MonadFix (M1 i c f) where mfix body = M1 (mfix (unM1 . body))
instance (MonadFix f, MonadFix g) => MonadFix (f :*: g) where
  mfix body = mfix (\x -> case body x of a :*: _ -> a) :*: mfix (\x -> case body x of _ :*: b -> b)

instance MonadZip U1 where mzipWith = liftA2
instance MonadZip Par1 where mzipWith = liftA2
instance MonadZip f => MonadZip (Rec1 f) where mzipWith f (Rec1 a) (Rec1 b) = Rec1 (mzipWith f a b)
instance MonadZip f => MonadZip (M1 i c f) where mzipWith f (M1 a) (M1 b) = M1 (mzipWith f a b)
instance (MonadZip f, MonadZip g) => MonadZip (f :*: g) where
  mzipWith f (a :*: b) (c :*: d) = mzipWith f a c :*: mzipWith f b d

-- * Instances for the types of base

deriving instance Generic ()
deriving instance Generic (a, b)
deriving instance Generic (a, b, c)
deriving instance Generic (a, b, c, d)
deriving instance Generic (a, b, c, d, e)
deriving instance Generic (a, b, c, d, e, f)
deriving instance Generic (a, b, c, d, e, f, g)
deriving instance Generic (Solo a)
deriving instance Generic (Kleisli m a b)
deriving instance Generic SrcLoc
deriving instance Generic GeneralCategory
deriving instance Generic (WrappedMonad m a)
deriving instance Generic (WrappedArrow a b c)
deriving instance Generic (Semigroup.Option a)
deriving instance Generic Bool
deriving instance Generic Ordering
deriving instance Generic Void
deriving instance Generic Version
deriving instance Generic ExitCode
deriving instance Generic [a]
deriving instance Generic (NonEmpty a)
deriving instance Generic (Maybe a)
deriving instance Generic (Either a b)
deriving instance Generic (Proxy a)
deriving instance Generic (Complex a)
deriving instance Generic (Down a)
deriving instance Generic (Identity a)
deriving instance Generic (Const a b)
deriving instance Generic (ZipList a)
deriving instance Generic (Compose f g a)
deriving instance Generic (Functor.Sum f g a)
deriving instance Generic (Functor.Product f g a)
deriving instance Generic Monoid.All
deriving instance Generic Monoid.Any
deriving instance Generic (Monoid.Dual a)
deriving instance Generic (Monoid.Endo a)
deriving instance Generic (Monoid.Sum a)
deriving instance Generic (Monoid.Product a)
deriving instance Generic (Monoid.First a)
deriving instance Generic (Monoid.Last a)
deriving instance Generic (Monoid.Alt f a)
deriving instance Generic (Monoid.Ap f a)
deriving instance Generic (Semigroup.Min a)
deriving instance Generic (Semigroup.Max a)
deriving instance Generic (Semigroup.First a)
deriving instance Generic (Semigroup.Last a)
deriving instance Generic (Semigroup.Arg a b)
deriving instance Generic (Semigroup.WrappedMonoid a)

deriving instance Generic1 ((,) a)
deriving instance Generic1 ((,,) a b)
deriving instance Generic1 []
deriving instance Generic1 NonEmpty
deriving instance Generic1 Maybe
deriving instance Generic1 (Either a)
deriving instance Generic1 Proxy
deriving instance Generic1 Complex
deriving instance Generic1 Down
deriving instance Generic1 Identity
deriving instance Generic1 (Const a)
deriving instance Generic1 ZipList
deriving instance Functor f => Generic1 (Compose f g)
deriving instance Generic1 (Functor.Sum f g)
deriving instance Generic1 (Functor.Product f g)
deriving instance Generic1 ((,,,) a b c)
deriving instance Generic1 ((,,,,) a b c d)
deriving instance Generic1 ((,,,,,) a b c d e)
deriving instance Generic1 ((,,,,,,) a b c d e f)
deriving instance Generic1 Solo
deriving instance Generic1 Monoid.Dual
deriving instance Generic1 Monoid.First
deriving instance Generic1 Monoid.Last
deriving instance Generic1 (Monoid.Alt f)
deriving instance Generic1 (Monoid.Ap f)
deriving instance Generic1 Semigroup.Min
deriving instance Generic1 Semigroup.Max
deriving instance Generic1 Semigroup.First
deriving instance Generic1 Semigroup.Last
deriving instance Generic1 (Semigroup.Arg a)
deriving instance Generic1 Semigroup.Option
deriving instance Generic1 Semigroup.WrappedMonoid
deriving instance Generic1 Monoid.Sum
deriving instance Generic1 Monoid.Product
deriving instance Generic1 (WrappedMonad m)
deriving instance Generic1 (WrappedArrow a b)
deriving instance Generic1 (Kleisli m a)
