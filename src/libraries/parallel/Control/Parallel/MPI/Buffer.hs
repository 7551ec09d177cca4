{-# LANGUAGE CPP, ScopedTypeVariables, UndecidableInstances #-}
-- | The values that "Control.Parallel.MPI.Fast" sends from and receives into, as memory.
module Control.Parallel.MPI.Buffer
  ( Repr (..), SendFrom (..), RecvInto (..), Datatype (..), typeSize
  , Operation, maxOp, minOp, sumOp, prodOp, landOp, lorOp, lxorOp, bandOp, borOp, bxorOp, opCreate, opFree, combination
  ) where

import Control.Applicative ((<|>))
import Control.Monad (forM_, zipWithM_)
import Data.Array.IO (IOArray, getBounds, getElems, range, writeArray)
import Data.Array.Internal.Storable
import qualified Data.ByteString as B
import Data.ByteString.Unsafe (unsafeUseAsCStringLen)
import Data.Ix (Ix)
import Foreign
import Foreign.C.Types

data Operation = Max | Min | Sum | Product | And | Or | Xor | BitAnd | BitOr | BitXor | Custom (FunPtr (Combiner ()))
  deriving (Eq, Show)

maxOp, minOp, sumOp, prodOp, landOp, lorOp, lxorOp, bandOp, borOp, bxorOp :: Operation
maxOp = Max
minOp = Min
sumOp = Sum
prodOp = Product
landOp = And
lorOp = Or
lxorOp = Xor
bandOp = BitAnd
borOp = BitOr
bxorOp = BitXor

type Combiner t = Ptr t -> Ptr t -> Ptr CInt -> Ptr Datatype -> IO ()

foreign import ccall "dynamic" callCombiner :: FunPtr (Combiner ()) -> Combiner ()

-- | Members are combined in their order, so it does not matter whether it commutes. Its last argument is null.
opCreate :: Storable t => Bool -> FunPtr (Combiner t) -> IO Operation
opCreate _ = return . Custom . castFunPtr

opFree :: Operation -> IO ()
opFree _ = return ()

-- | Given what the operations mean for a type.
combination :: Operation -> (Operation -> Maybe Combination) -> Maybe Combination
combination (Custom function) _ =
  Just (\count source target -> with (fromIntegral count) (\size -> callCombiner function source target size nullPtr))
combination which meaning = meaning which

type Combination = Int -> Ptr () -> Ptr () -> IO ()

-- | The size of an element, and how to combine so many of them at one place into those at another, if the operation
-- is one for this type.
data Datatype = Datatype !Int (Operation -> Maybe Combination)

typeSize :: Datatype -> Int
typeSize (Datatype size _) = size

class Repr e where
  -- | How many elements of which type one value is. The argument is not evaluated.
  representation :: e -> (Int, Datatype)

single :: forall e. Storable e => (Operation -> Maybe (e -> e -> e)) -> e -> (Int, Datatype)
single meaning _ = (1, Datatype (sizeOf (undefined :: e)) (fmap elementwise . meaning))
  where
    elementwise f count source target = forM_ [0 .. count - 1] $ \i ->
      (f <$> peekElemOff (castPtr source) i <*> peekElemOff (castPtr target) i) >>= pokeElemOff (castPtr target) i
{-# INLINE single #-}

ordered :: Ord e => Operation -> Maybe (e -> e -> e)
ordered which = lookup which [(Max, max), (Min, min)]

numeric :: (Ord e, Num e) => Operation -> Maybe (e -> e -> e)
numeric which = ordered which <|> lookup which [(Sum, (+)), (Product, (*))]

logical :: Operation -> Maybe (Bool -> Bool -> Bool)
logical which = lookup which [(And, (&&)), (Or, (||)), (Xor, (/=))]

integral :: (Integral e, Bits e) => Operation -> Maybe (e -> e -> e)
integral which = numeric which <|> lookup which [(BitAnd, (.&.)), (BitOr, (.|.)), (BitXor, xor)]
  <|> fmap (\f x y -> if f (x /= 0) (y /= 0) then 1 else 0) (logical which)

-- | Each gives an action the memory, the number of elements there, and their type.
class SendFrom v where
  sendFrom :: v -> (Ptr e -> CInt -> Datatype -> IO a) -> IO a

class RecvInto v where
  recvInto :: v -> (Ptr e -> CInt -> Datatype -> IO a) -> IO a

elementsAt :: forall e z a. Repr e => Int -> (Ptr z -> CInt -> Datatype -> IO a) -> Ptr e -> IO a
elementsAt count use start = case representation (undefined :: e) of
  (each, datatype) -> use (castPtr start) (fromIntegral (count * each)) datatype

#define SCALAR(TYPE, OPERATIONS) \
instance Repr TYPE where { representation = single OPERATIONS }; \
instance SendFrom TYPE where { sendFrom x = with x . elementsAt 1 }

SCALAR(Bool, logical)
SCALAR(Int, integral)
SCALAR(Int8, integral)
SCALAR(Int16, integral)
SCALAR(Int32, integral)
SCALAR(Int64, integral)
SCALAR(Word, integral)
SCALAR(Word8, integral)
SCALAR(Word16, integral)
SCALAR(Word32, integral)
SCALAR(Word64, integral)
SCALAR(CInt, integral)
SCALAR(CChar, integral)
SCALAR(Char, ordered)
SCALAR(Float, numeric)
SCALAR(Double, numeric)

instance SendFrom B.ByteString where
  sendFrom s use = unsafeUseAsCStringLen s (\(start, count) -> elementsAt count use start)

instance (Storable e, Repr e, Ix i) => SendFrom (StorableArray i e) where
  sendFrom = recvInto

instance (Storable e, Repr e, Ix i) => RecvInto (StorableArray i e) where
  recvInto a@(StorableArray _ _ count _) = withStorableArray a . elementsAt count

instance (Storable e, Repr e, Ix i) => SendFrom (IOArray i e) where
  sendFrom a use = getElems a >>= \elements -> withArrayLen elements (`elementsAt` use)

instance (Storable e, Repr e, Ix i) => RecvInto (IOArray i e) where
  recvInto a use = do
    indices <- range <$> getBounds a
    allocaArray (length indices) $ \start ->
      elementsAt (length indices) use start <* (peekArray (length indices) start >>= zipWithM_ (writeArray a) indices)

instance (Storable e, Repr e) => RecvInto (Ptr e) where
  recvInto start use = elementsAt 1 use start

instance (Storable e, Repr e) => RecvInto (Ptr e, Int) where
  recvInto (start, count) use = elementsAt count use start
