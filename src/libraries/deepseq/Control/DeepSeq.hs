-- | Evaluating a value completely.
module Control.DeepSeq
  ( NFData (..), deepseq, force, ($!!), (<$!!>), rwhnf
  , NFData1 (..), NFData2 (..), rnf1, rnf2
  ) where

import Control.Applicative (Const (..), ZipList (..))
import Control.Concurrent (MVar, ThreadId)
import Control.Exception (MaskingState)
import Data.Array (Array, bounds, elems)
import Data.Complex (Complex (..))
import Data.Fixed (Fixed)
import Data.Functor.Compose (Compose (..))
import Data.Functor.Identity (Identity (..))
import qualified Data.Functor.Product as Functor
import qualified Data.Functor.Sum as Functor
import Data.IORef (IORef)
import Data.Int
import Data.List.NonEmpty (NonEmpty (..))
import qualified Data.Monoid as Monoid
import Data.Ord (Down (..))
import Data.Proxy (Proxy)
import Data.Ratio (Ratio, denominator, numerator)
import Data.STRef (STRef)
import qualified Data.Semigroup as Semigroup
import Data.Type.Equality ((:~:))
import Data.Typeable (TyCon, TypeRep, rnfTyCon, rnfTypeRep)
import Data.Unique (Unique)
import Data.Version (Version (..))
import Data.Void (Void)
import Data.Word
import Foreign.C.Types
import Foreign.Ptr (FunPtr, Ptr)
import GHC.Fingerprint (Fingerprint)
import GHC.Stack (CallStack, SrcLoc (..), getCallStack)
import Numeric.Natural (Natural)
import System.Exit (ExitCode (..))
import System.Mem.StableName (StableName)

infixr 0 $!!, `deepseq`
infixl 4 <$!!>

class NFData a where
  rnf :: a -> ()

deepseq :: NFData a => a -> b -> b
deepseq x result = rnf x `seq` result

force :: NFData a => a -> a
force x = rnf x `seq` x

($!!) :: NFData a => (a -> b) -> a -> b
f $!! x = rnf x `seq` f x

(<$!!>) :: (Monad m, NFData b) => (a -> b) -> m a -> m b
f <$!!> m = m >>= \x -> return $!! f x

rwhnf :: a -> ()
rwhnf x = x `seq` ()

-- Types that hold nothing unevaluated, or nothing that can be reached without an effect.
instance NFData () where rnf = rwhnf
instance NFData Bool where rnf = rwhnf
instance NFData Char where rnf = rwhnf
instance NFData Ordering where rnf = rwhnf
instance NFData Int where rnf = rwhnf
instance NFData Int8 where rnf = rwhnf
instance NFData Int16 where rnf = rwhnf
instance NFData Int32 where rnf = rwhnf
instance NFData Int64 where rnf = rwhnf
instance NFData Word where rnf = rwhnf
instance NFData Word8 where rnf = rwhnf
instance NFData Word16 where rnf = rwhnf
instance NFData Word32 where rnf = rwhnf
instance NFData Word64 where rnf = rwhnf
instance NFData Integer where rnf = rwhnf
instance NFData Natural where rnf = rwhnf
instance NFData Float where rnf = rwhnf
instance NFData Double where rnf = rwhnf
instance NFData (Fixed a) where rnf = rwhnf
instance NFData Void where rnf = rwhnf
instance NFData ThreadId where rnf = rwhnf
instance NFData (Proxy a) where rnf = rwhnf
instance NFData (IORef a) where rnf = rwhnf
instance NFData (STRef s a) where rnf = rwhnf
instance NFData (MVar a) where rnf = rwhnf
instance NFData (a -> b) where rnf = rwhnf
instance NFData Monoid.All where rnf = rwhnf
instance NFData Monoid.Any where rnf = rwhnf
instance NFData (Ptr a) where rnf = rwhnf
instance NFData (FunPtr a) where rnf = rwhnf
instance NFData (StableName a) where rnf = rwhnf
instance NFData (a :~: b) where rnf = rwhnf
instance NFData Unique where rnf = rwhnf
instance NFData Fingerprint where rnf = rwhnf
instance NFData CBool where rnf = rwhnf
instance NFData CChar where rnf = rwhnf
instance NFData CSChar where rnf = rwhnf
instance NFData CUChar where rnf = rwhnf
instance NFData CShort where rnf = rwhnf
instance NFData CUShort where rnf = rwhnf
instance NFData CInt where rnf = rwhnf
instance NFData CUInt where rnf = rwhnf
instance NFData CLong where rnf = rwhnf
instance NFData CULong where rnf = rwhnf
instance NFData CLLong where rnf = rwhnf
instance NFData CULLong where rnf = rwhnf
instance NFData CPtrdiff where rnf = rwhnf
instance NFData CSize where rnf = rwhnf
instance NFData CWchar where rnf = rwhnf
instance NFData CIntPtr where rnf = rwhnf
instance NFData CUIntPtr where rnf = rwhnf
instance NFData CIntMax where rnf = rwhnf
instance NFData CUIntMax where rnf = rwhnf
instance NFData CClock where rnf = rwhnf
instance NFData CTime where rnf = rwhnf
instance NFData CFloat where rnf = rwhnf
instance NFData CDouble where rnf = rwhnf

-- Wrappers.
instance NFData a => NFData (Identity a) where rnf = rnf . runIdentity
instance NFData a => NFData (Const a b) where rnf = rnf . getConst
instance NFData a => NFData (ZipList a) where rnf = rnf . getZipList
instance NFData a => NFData (Down a) where rnf (Down x) = rnf x
instance NFData a => NFData (Monoid.Dual a) where rnf = rnf . Monoid.getDual
instance NFData a => NFData (Monoid.First a) where rnf = rnf . Monoid.getFirst
instance NFData a => NFData (Monoid.Last a) where rnf = rnf . Monoid.getLast
instance NFData a => NFData (Monoid.Product a) where rnf = rnf . Monoid.getProduct
instance NFData a => NFData (Monoid.Sum a) where rnf = rnf . Monoid.getSum
instance NFData a => NFData (Semigroup.First a) where rnf = rnf . Semigroup.getFirst
instance NFData a => NFData (Semigroup.Last a) where rnf = rnf . Semigroup.getLast
instance NFData a => NFData (Semigroup.Max a) where rnf = rnf . Semigroup.getMax
instance NFData a => NFData (Semigroup.Min a) where rnf = rnf . Semigroup.getMin

instance NFData a => NFData [a] where
  rnf [] = ()
  rnf (x : rest) = rnf x `seq` rnf rest

instance NFData a => NFData (NonEmpty a) where
  rnf (x :| rest) = rnf x `seq` rnf rest

instance NFData a => NFData (Maybe a) where
  rnf = maybe () rnf

instance (NFData a, NFData b) => NFData (Either a b) where
  rnf = either rnf rnf

instance NFData a => NFData (Ratio a) where
  rnf r = rnf (numerator r) `seq` rnf (denominator r)

instance NFData a => NFData (Complex a) where
  rnf (re :+ im) = rnf re `seq` rnf im

instance (NFData a, NFData b) => NFData (Semigroup.Arg a b) where
  rnf (Semigroup.Arg a b) = rnf a `seq` rnf b

instance NFData ExitCode where
  rnf ExitSuccess = ()
  rnf (ExitFailure status) = rnf status

instance (NFData i, NFData e) => NFData (Array i e) where
  rnf array = rnf (bounds array) `seq` rnf (elems array)

instance (NFData a, NFData b) => NFData (a, b) where
  rnf (a, b) = rnf a `seq` rnf b

instance (NFData a, NFData b, NFData c) => NFData (a, b, c) where
  rnf (a, b, c) = rnf a `seq` rnf b `seq` rnf c

instance (NFData a, NFData b, NFData c, NFData d) => NFData (a, b, c, d) where
  rnf (a, b, c, d) = rnf a `seq` rnf b `seq` rnf c `seq` rnf d

instance (NFData a, NFData b, NFData c, NFData d, NFData e) => NFData (a, b, c, d, e) where
  rnf (a, b, c, d, e) = rnf a `seq` rnf b `seq` rnf c `seq` rnf d `seq` rnf e

instance (NFData a, NFData b, NFData c, NFData d, NFData e, NFData f) => NFData (a, b, c, d, e, f) where
  rnf (a, b, c, d, e, f) = rnf a `seq` rnf b `seq` rnf c `seq` rnf d `seq` rnf e `seq` rnf f

instance (NFData a, NFData b, NFData c, NFData d, NFData e, NFData f, NFData g) => NFData (a, b, c, d, e, f, g) where
  rnf (a, b, c, d, e, f, g) = rnf a `seq` rnf b `seq` rnf c `seq` rnf d `seq` rnf e `seq` rnf f `seq` rnf g

instance NFData TyCon where rnf = rnfTyCon
instance NFData TypeRep where rnf = rnfTypeRep
instance NFData CallStack where rnf = rnf . getCallStack
instance NFData SrcLoc where rnf (SrcLoc a b c d e f g) = rnf (a, b, c, d, e, f, g)
instance NFData MaskingState where rnf = rwhnf
instance NFData Version where rnf (Version branch tags) = rnf (branch, tags)
instance NFData a => NFData (Semigroup.Option a) where rnf = rnf . Semigroup.getOption
instance NFData a => NFData (Semigroup.WrappedMonoid a) where rnf = rnf . Semigroup.unwrapMonoid
instance (NFData1 f, NFData1 g, NFData a) => NFData (Compose f g a) where rnf = rnf1
instance (NFData1 f, NFData1 g, NFData a) => NFData (Functor.Product f g a) where rnf = rnf1
instance (NFData1 f, NFData1 g, NFData a) => NFData (Functor.Sum f g a) where rnf = rnf1

-- Type constructors, given how to evaluate their arguments

class NFData1 f where
  liftRnf :: (a -> ()) -> f a -> ()

class NFData2 p where
  liftRnf2 :: (a -> ()) -> (b -> ()) -> p a b -> ()

rnf1 :: (NFData1 f, NFData a) => f a -> ()
rnf1 = liftRnf rnf

rnf2 :: (NFData2 p, NFData a, NFData b) => p a b -> ()
rnf2 = liftRnf2 rnf rnf

eachElement :: Foldable f => (a -> ()) -> f a -> ()
eachElement evaluate = foldr (seq . evaluate) ()

instance NFData1 [] where liftRnf = eachElement
instance NFData1 Maybe where liftRnf = eachElement
instance NFData1 NonEmpty where liftRnf = eachElement
instance NFData1 Identity where liftRnf = eachElement
instance NFData1 ZipList where liftRnf = eachElement
instance NFData1 Down where liftRnf = eachElement
instance NFData1 Monoid.Dual where liftRnf = eachElement
instance NFData1 Monoid.First where liftRnf = eachElement
instance NFData1 Monoid.Last where liftRnf = eachElement
instance NFData1 Monoid.Product where liftRnf = eachElement
instance NFData1 Monoid.Sum where liftRnf = eachElement
instance NFData1 Semigroup.First where liftRnf = eachElement
instance NFData1 Semigroup.Last where liftRnf = eachElement
instance NFData1 Semigroup.Max where liftRnf = eachElement
instance NFData1 Semigroup.Min where liftRnf = eachElement
instance NFData1 Semigroup.Option where liftRnf = eachElement
instance NFData i => NFData1 (Array i) where liftRnf = liftRnf2 rnf
instance NFData a => NFData1 (Semigroup.Arg a) where liftRnf = liftRnf2 rnf
instance (NFData a, NFData b) => NFData1 ((,,) a b) where liftRnf = liftRnf2 rnf
instance NFData1 Ratio where liftRnf f r = f (numerator r) `seq` f (denominator r)
instance NFData1 Fixed where liftRnf _ = rwhnf
instance NFData1 IORef where liftRnf _ = rwhnf
instance NFData1 (STRef s) where liftRnf _ = rwhnf
instance NFData1 MVar where liftRnf _ = rwhnf
instance NFData1 Ptr where liftRnf _ = rwhnf
instance NFData1 FunPtr where liftRnf _ = rwhnf
instance NFData1 Proxy where liftRnf _ = rwhnf
instance NFData a => NFData1 (Either a) where liftRnf = liftRnf2 rnf
instance NFData a => NFData1 ((,) a) where liftRnf = liftRnf2 rnf
instance NFData a => NFData1 (Const a) where liftRnf = liftRnf2 rnf
instance (NFData1 f, NFData1 g) => NFData1 (Compose f g) where liftRnf f = liftRnf (liftRnf f) . getCompose

instance (NFData1 f, NFData1 g) => NFData1 (Functor.Product f g) where
  liftRnf f (Functor.Pair a b) = liftRnf f a `seq` liftRnf f b

instance (NFData1 f, NFData1 g) => NFData1 (Functor.Sum f g) where
  liftRnf f (Functor.InL x) = liftRnf f x
  liftRnf f (Functor.InR x) = liftRnf f x

instance NFData2 Either where liftRnf2 = either
instance NFData2 (,) where liftRnf2 f g (a, b) = f a `seq` g b
instance NFData2 Const where liftRnf2 f _ = f . getConst
instance NFData2 Array where liftRnf2 f g array = liftRnf2 f f (bounds array) `seq` eachElement g array
instance NFData2 Semigroup.Arg where liftRnf2 f g (Semigroup.Arg a b) = f a `seq` g b
instance NFData a => NFData2 ((,,) a) where liftRnf2 f g (a, b, c) = rnf a `seq` f b `seq` g c
