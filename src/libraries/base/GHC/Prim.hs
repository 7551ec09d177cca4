{-# LANGUAGE MagicHash, UnboxedTuples, NoImplicitPrelude #-}
-- The primitive types, and the types of the operations that the runtime provides. All of it is exported.
module GHC.Prim where

infix 4 ==#, /=#, <#, <=#, >#, >=#, ==##, /=##, <##, <=##, >##, >=##
infixl 6 +#, -#, +##, -##
infixl 7 *#, *##, /##
infixr 0 `seq`

data Int#
data Word#
data Char#
data Addr#
data Double#
data Float#
data RealWorld
data State# s
data Array# a
data MutableArray# s a
data SmallArray# a
data SmallMutableArray# s a
data ArrayArray#
data MutableArrayArray# s
data ByteArray#
data MutableByteArray# s
data MutVar# s a
data MVar# s a
data TVar# s a
data Weak# v
data StablePtr# a
data Proxy# (a :: k)
data Void#
data ThreadId#

-- * Changes of type that need no code

foreign import prim "realWorld#" realWorld# :: State# RealWorld
-- The compiler writes the code of these four, and of the one above.
foreign import prim "realWorld#" proxy# :: forall a. Proxy# a
foreign import prim "realWorld#" void# :: Void#
foreign import prim "realWorld#" nullAddr# :: Addr#
foreign import prim "realWorld#" tagToEnum# :: Int# -> a

foreign import prim "unsafeCoerce#" unsafeCoerce# :: a -> b
foreign import prim "sameWord#" int2Word# :: Int# -> Word#
foreign import prim "sameWord#" word2Int# :: Word# -> Int#
foreign import prim "sameWord#" ord# :: Char# -> Int#
foreign import prim "sameWord#" chr# :: Int# -> Char#
foreign import prim "sameWord#" addr2Int# :: Addr# -> Int#
foreign import prim "sameWord#" int2Addr# :: Int# -> Addr#
foreign import prim "sameDouble#" float2Double# :: Float# -> Double#

-- * Evaluation

seq :: a -> b -> b
seq !_ b = b
{-# INLINE seq #-}

dataToTag# :: a -> Int#
dataToTag# !value = constructorTag# value
{-# INLINE dataToTag# #-}

-- | The argument must have been evaluated.
foreign import prim "constructorTag#" constructorTag# :: a -> Int#
foreign import prim "reallyUnsafePtrEquality#" reallyUnsafePtrEquality# :: a -> a -> Int#
foreign import prim "seq#" seq# :: a -> State# s -> (# State# s, a #)
foreign import prim "touch#" touch# :: a -> State# RealWorld -> State# RealWorld

runRW# :: (State# RealWorld -> r) -> r
runRW# action = action realWorld#
{-# INLINE runRW# #-}

-- | The value lives until the action ends, even if the action never returns.
keepAlive# :: v -> State# RealWorld -> (State# RealWorld -> (# State# RealWorld, r #)) -> (# State# RealWorld, r #)
keepAlive# value s action = case action s of (# s', result #) -> case touch# value s' of s'' -> (# s'', result #)
{-# NOINLINE keepAlive# #-}

-- | No two threads ever evaluate one thunk.
noDuplicate# :: State# s -> State# s
noDuplicate# s = s
{-# INLINE noDuplicate# #-}

-- * Int#
-- A comparison gives 1 or 0. Division by zero gives 0, and the least Int over -1 wraps: callers check both.

foreign import prim "+#" (+#) :: Int# -> Int# -> Int#
foreign import prim "-#" (-#) :: Int# -> Int# -> Int#
foreign import prim "*#" (*#) :: Int# -> Int# -> Int#
foreign import prim "negateInt#" negateInt# :: Int# -> Int#
foreign import prim "quotInt#" quotInt# :: Int# -> Int# -> Int#
foreign import prim "remInt#" remInt# :: Int# -> Int# -> Int#
foreign import prim "divInt#" divInt# :: Int# -> Int# -> Int#
foreign import prim "modInt#" modInt# :: Int# -> Int# -> Int#
foreign import prim "gcdInt#" gcdInt# :: Int# -> Int# -> Int#

quotRemInt# :: Int# -> Int# -> (# Int#, Int# #)
quotRemInt# a b = case quotInt# a b of q -> (# q, a -# q *# b #)
{-# INLINE quotRemInt# #-}

foreign import prim "==#" (==#) :: Int# -> Int# -> Int#
foreign import prim "/=#" (/=#) :: Int# -> Int# -> Int#
foreign import prim "<#" (<#) :: Int# -> Int# -> Int#
foreign import prim "<=#" (<=#) :: Int# -> Int# -> Int#
foreign import prim ">#" (>#) :: Int# -> Int# -> Int#
foreign import prim ">=#" (>=#) :: Int# -> Int# -> Int#
-- | The wrapped result, and whether it overflowed.
foreign import prim "addIntC#" addIntC# :: Int# -> Int# -> (# Int#, Int# #)
foreign import prim "subIntC#" subIntC# :: Int# -> Int# -> (# Int#, Int# #)
foreign import prim "mulIntC#" mulIntC# :: Int# -> Int# -> (# Int#, Int# #)
foreign import prim "mulIntMayOflo#" mulIntMayOflo# :: Int# -> Int# -> Int#

-- * Bits
-- A shift uses its count modulo 64.

foreign import prim "andI#" andI# :: Int# -> Int# -> Int#
foreign import prim "andI#" and# :: Word# -> Word# -> Word#
foreign import prim "orI#" orI# :: Int# -> Int# -> Int#
foreign import prim "orI#" or# :: Word# -> Word# -> Word#
foreign import prim "xorI#" xorI# :: Int# -> Int# -> Int#
foreign import prim "xorI#" xor# :: Word# -> Word# -> Word#
foreign import prim "notI#" notI# :: Int# -> Int#
foreign import prim "notI#" not# :: Word# -> Word#
foreign import prim "uncheckedIShiftL#" uncheckedIShiftL# :: Int# -> Int# -> Int#
foreign import prim "uncheckedIShiftL#" uncheckedShiftL# :: Word# -> Int# -> Word#
foreign import prim "uncheckedIShiftRA#" uncheckedIShiftRA# :: Int# -> Int# -> Int#
foreign import prim "uncheckedIShiftRL#" uncheckedIShiftRL# :: Int# -> Int# -> Int#
foreign import prim "uncheckedIShiftRL#" uncheckedShiftRL# :: Word# -> Int# -> Word#
foreign import prim "popCnt#" popCnt# :: Word# -> Word#
foreign import prim "clz#" clz# :: Word# -> Word#
foreign import prim "ctz#" ctz# :: Word# -> Word#
foreign import prim "byteSwap#" byteSwap# :: Word# -> Word#
foreign import prim "narrow8Int#" narrow8Int# :: Int# -> Int#
foreign import prim "narrow16Int#" narrow16Int# :: Int# -> Int#
foreign import prim "narrow32Int#" narrow32Int# :: Int# -> Int#
foreign import prim "narrow8Word#" narrow8Word# :: Word# -> Word#
foreign import prim "narrow16Word#" narrow16Word# :: Word# -> Word#
foreign import prim "narrow32Word#" narrow32Word# :: Word# -> Word#
foreign import prim "uncheckedIShiftL#" uncheckedShiftL64# :: Word# -> Int# -> Word#
foreign import prim "uncheckedIShiftRL#" uncheckedShiftRL64# :: Word# -> Int# -> Word#
foreign import prim "uncheckedIShiftL#" uncheckedIShiftL64# :: Int# -> Int# -> Int#
foreign import prim "uncheckedIShiftRA#" uncheckedIShiftRA64# :: Int# -> Int# -> Int#
foreign import prim "popCnt#" popCnt64# :: Word# -> Word#
foreign import prim "clz#" clz64# :: Word# -> Word#
foreign import prim "ctz#" ctz64# :: Word# -> Word#
foreign import prim "byteSwap#" byteSwap64# :: Word# -> Word#

popCnt8#, popCnt16#, popCnt32# :: Word# -> Word#
popCnt8# w = popCnt# (narrow8Word# w)
popCnt16# w = popCnt# (narrow16Word# w)
popCnt32# w = popCnt# (narrow32Word# w)

clz8#, clz16#, clz32# :: Word# -> Word#
clz8# w = minusWord# (clz# (narrow8Word# w)) 56##
clz16# w = minusWord# (clz# (narrow16Word# w)) 48##
clz32# w = minusWord# (clz# (narrow32Word# w)) 32##

ctz8#, ctz16#, ctz32# :: Word# -> Word#
ctz8# w = ctz# (or# w 0x100##)
ctz16# w = ctz# (or# w 0x10000##)
ctz32# w = ctz# (or# w 0x100000000##)

byteSwap16#, byteSwap32# :: Word# -> Word#
byteSwap16# w = uncheckedShiftRL# (byteSwap# w) 48#
byteSwap32# w = uncheckedShiftRL# (byteSwap# w) 32#

-- * Word# and Char#

foreign import prim "+#" plusWord# :: Word# -> Word# -> Word#
foreign import prim "-#" minusWord# :: Word# -> Word# -> Word#
foreign import prim "*#" timesWord# :: Word# -> Word# -> Word#
foreign import prim "quotWord#" quotWord# :: Word# -> Word# -> Word#
foreign import prim "remWord#" remWord# :: Word# -> Word# -> Word#
-- | The high word, then the low one.
foreign import prim "timesWord2#" timesWord2# :: Word# -> Word# -> (# Word#, Word# #)
-- | Of a high and a low word, of which the high must be less than the divisor.
foreign import prim "quotRemWord2#" quotRemWord2# :: Word# -> Word# -> Word# -> (# Word#, Word# #)

-- | The carry, then the sum.
plusWord2# :: Word# -> Word# -> (# Word#, Word# #)
plusWord2# a b = case plusWord# a b of total -> (# int2Word# (ltWord# total a), total #)
{-# INLINE plusWord2# #-}

-- | The wrapped result, and whether it overflowed.
addWordC#, subWordC# :: Word# -> Word# -> (# Word#, Int# #)
addWordC# a b = case plusWord# a b of total -> (# total, ltWord# total a #)
subWordC# a b = (# minusWord# a b, ltWord# a b #)

quotRemWord# :: Word# -> Word# -> (# Word#, Word# #)
quotRemWord# a b = case quotWord# a b of q -> (# q, minusWord# a (timesWord# q b) #)
{-# INLINE quotRemWord# #-}

foreign import prim "==#" eqWord# :: Word# -> Word# -> Int#
foreign import prim "/=#" neWord# :: Word# -> Word# -> Int#
foreign import prim "ltWord#" ltWord# :: Word# -> Word# -> Int#
foreign import prim "leWord#" leWord# :: Word# -> Word# -> Int#
foreign import prim "gtWord#" gtWord# :: Word# -> Word# -> Int#
foreign import prim "geWord#" geWord# :: Word# -> Word# -> Int#
foreign import prim "==#" eqChar# :: Char# -> Char# -> Int#
foreign import prim "/=#" neChar# :: Char# -> Char# -> Int#
foreign import prim "<#" ltChar# :: Char# -> Char# -> Int#
foreign import prim "<=#" leChar# :: Char# -> Char# -> Int#
foreign import prim ">#" gtChar# :: Char# -> Char# -> Int#
foreign import prim ">=#" geChar# :: Char# -> Char# -> Int#
-- | The constructor's index in Data.Char's GeneralCategory.
foreign import prim "generalCategory#" generalCategory# :: Char# -> Int#
foreign import prim "toUpper#" toUpper# :: Char# -> Char#
foreign import prim "toLower#" toLower# :: Char# -> Char#
foreign import prim "toTitle#" toTitle# :: Char# -> Char#

-- * Double#

foreign import prim "+##" (+##) :: Double# -> Double# -> Double#
foreign import prim "-##" (-##) :: Double# -> Double# -> Double#
foreign import prim "*##" (*##) :: Double# -> Double# -> Double#
foreign import prim "/##" (/##) :: Double# -> Double# -> Double#
foreign import prim "negateDouble#" negateDouble# :: Double# -> Double#
foreign import prim "fabsDouble#" fabsDouble# :: Double# -> Double#
foreign import prim "==##" (==##) :: Double# -> Double# -> Int#
foreign import prim "/=##" (/=##) :: Double# -> Double# -> Int#
foreign import prim "<##" (<##) :: Double# -> Double# -> Int#
foreign import prim "<=##" (<=##) :: Double# -> Double# -> Int#
foreign import prim ">##" (>##) :: Double# -> Double# -> Int#
foreign import prim ">=##" (>=##) :: Double# -> Double# -> Int#
foreign import prim "int2Double#" int2Double# :: Int# -> Double#
foreign import prim "word2Double#" word2Double# :: Word# -> Double#
-- | Truncates. Outside Int's range it gives the least Int.
foreign import prim "double2Int#" double2Int# :: Double# -> Int#
foreign import prim "double2Word#" double2Word# :: Double# -> Word#
foreign import prim "castDoubleToWord#" castDoubleToWord# :: Double# -> Word#
foreign import prim "castWordToDouble#" castWordToDouble# :: Word# -> Double#
foreign import prim "floorDouble#" floorDouble# :: Double# -> Double#
foreign import prim "ceilingDouble#" ceilingDouble# :: Double# -> Double#
-- | To the nearest whole number, and a tie to the even one.
foreign import prim "roundDouble#" roundDouble# :: Double# -> Double#
foreign import prim "sqrtDouble#" sqrtDouble# :: Double# -> Double#
foreign import prim "expDouble#" expDouble# :: Double# -> Double#
foreign import prim "expm1Double#" expm1Double# :: Double# -> Double#
foreign import prim "logDouble#" logDouble# :: Double# -> Double#
foreign import prim "log1pDouble#" log1pDouble# :: Double# -> Double#
foreign import prim "sinDouble#" sinDouble# :: Double# -> Double#
foreign import prim "cosDouble#" cosDouble# :: Double# -> Double#
foreign import prim "tanDouble#" tanDouble# :: Double# -> Double#
foreign import prim "asinDouble#" asinDouble# :: Double# -> Double#
foreign import prim "acosDouble#" acosDouble# :: Double# -> Double#
foreign import prim "atanDouble#" atanDouble# :: Double# -> Double#
foreign import prim "sinhDouble#" sinhDouble# :: Double# -> Double#
foreign import prim "coshDouble#" coshDouble# :: Double# -> Double#
foreign import prim "tanhDouble#" tanhDouble# :: Double# -> Double#
foreign import prim "asinhDouble#" asinhDouble# :: Double# -> Double#
foreign import prim "acoshDouble#" acoshDouble# :: Double# -> Double#
foreign import prim "atanhDouble#" atanhDouble# :: Double# -> Double#
foreign import prim "**##" (**##) :: Double# -> Double# -> Double#
-- | The mantissa and exponent of decodeFloat.
foreign import prim "decodeDouble#" decodeDouble# :: Double# -> (# Int#, Int# #)
foreign import prim "encodeDouble#" encodeDouble# :: Int# -> Int# -> Double#
-- | floatToDigits 10 of a finite positive number: the digits as one decimal number, and the exponent.
foreign import prim "doubleDigits#" doubleDigits# :: Double# -> (# Int#, Int# #)

-- * Float#
-- It is held as a double that single precision can represent.

foreign import prim "double2Float#" double2Float# :: Double# -> Float#
foreign import prim "int2Float#" int2Float# :: Int# -> Float#
foreign import prim "word2Float#" word2Float# :: Word# -> Float#
foreign import prim "double2Int#" float2Int# :: Float# -> Int#
foreign import prim "double2Word#" float2Word# :: Float# -> Word#
foreign import prim "castFloatToWord#" castFloatToWord# :: Float# -> Word#
foreign import prim "castWordToFloat#" castWordToFloat# :: Word# -> Float#
foreign import prim "plusFloat#" plusFloat# :: Float# -> Float# -> Float#
foreign import prim "minusFloat#" minusFloat# :: Float# -> Float# -> Float#
foreign import prim "timesFloat#" timesFloat# :: Float# -> Float# -> Float#
foreign import prim "divideFloat#" divideFloat# :: Float# -> Float# -> Float#
foreign import prim "negateDouble#" negateFloat# :: Float# -> Float#
foreign import prim "fabsDouble#" fabsFloat# :: Float# -> Float#
foreign import prim "==##" eqFloat# :: Float# -> Float# -> Int#
foreign import prim "/=##" neFloat# :: Float# -> Float# -> Int#
foreign import prim "<##" ltFloat# :: Float# -> Float# -> Int#
foreign import prim "<=##" leFloat# :: Float# -> Float# -> Int#
foreign import prim ">##" gtFloat# :: Float# -> Float# -> Int#
foreign import prim ">=##" geFloat# :: Float# -> Float# -> Int#
foreign import prim "sqrtFloat#" sqrtFloat# :: Float# -> Float#
foreign import prim "expFloat#" expFloat# :: Float# -> Float#
foreign import prim "expm1Float#" expm1Float# :: Float# -> Float#
foreign import prim "logFloat#" logFloat# :: Float# -> Float#
foreign import prim "log1pFloat#" log1pFloat# :: Float# -> Float#
foreign import prim "sinFloat#" sinFloat# :: Float# -> Float#
foreign import prim "cosFloat#" cosFloat# :: Float# -> Float#
foreign import prim "tanFloat#" tanFloat# :: Float# -> Float#
foreign import prim "asinFloat#" asinFloat# :: Float# -> Float#
foreign import prim "acosFloat#" acosFloat# :: Float# -> Float#
foreign import prim "atanFloat#" atanFloat# :: Float# -> Float#
foreign import prim "sinhFloat#" sinhFloat# :: Float# -> Float#
foreign import prim "coshFloat#" coshFloat# :: Float# -> Float#
foreign import prim "tanhFloat#" tanhFloat# :: Float# -> Float#
foreign import prim "asinhFloat#" asinhFloat# :: Float# -> Float#
foreign import prim "acoshFloat#" acoshFloat# :: Float# -> Float#
foreign import prim "atanhFloat#" atanhFloat# :: Float# -> Float#
foreign import prim "powerFloat#" powerFloat# :: Float# -> Float# -> Float#
foreign import prim "decodeFloat_Int#" decodeFloat_Int# :: Float# -> (# Int#, Int# #)
foreign import prim "encodeFloat#" encodeFloat# :: Int# -> Int# -> Float#
foreign import prim "floatDigits#" floatDigits# :: Float# -> (# Int#, Int# #)

-- * Big integers
-- A ByteArray# that these make holds an integer of any size, small ones included. Divisors are not zero.

foreign import prim "bigFromInt#" bigFromInt# :: Int# -> ByteArray#
foreign import prim "bigFromWord#" bigFromWord# :: Word# -> ByteArray#
-- | The low 64 bits of the two's complement.
-- | -1, 0 or 1, as is the result of bigCompare#.
foreign import prim "bigCompare#" bigCompare# :: ByteArray# -> ByteArray# -> Int#
foreign import prim "bigAdd#" bigAdd# :: ByteArray# -> ByteArray# -> ByteArray#
foreign import prim "bigSubtract#" bigSubtract# :: ByteArray# -> ByteArray# -> ByteArray#
foreign import prim "bigMultiply#" bigMultiply# :: ByteArray# -> ByteArray# -> ByteArray#
foreign import prim "bigQuot#" bigQuot# :: ByteArray# -> ByteArray# -> ByteArray#
foreign import prim "bigRem#" bigRem# :: ByteArray# -> ByteArray# -> ByteArray#
foreign import prim "bigDiv#" bigDiv# :: ByteArray# -> ByteArray# -> ByteArray#
foreign import prim "bigMod#" bigMod# :: ByteArray# -> ByteArray# -> ByteArray#
foreign import prim "bigGcd#" bigGcd# :: ByteArray# -> ByteArray# -> ByteArray#
foreign import prim "bigAnd#" bigAnd# :: ByteArray# -> ByteArray# -> ByteArray#
foreign import prim "bigOr#" bigOr# :: ByteArray# -> ByteArray# -> ByteArray#
foreign import prim "bigXor#" bigXor# :: ByteArray# -> ByteArray# -> ByteArray#
foreign import prim "bigQuotRem#" bigQuotRem# :: ByteArray# -> ByteArray# -> (# ByteArray#, ByteArray# #)
foreign import prim "bigDivMod#" bigDivMod# :: ByteArray# -> ByteArray# -> (# ByteArray#, ByteArray# #)
foreign import prim "bigNegate#" bigNegate# :: ByteArray# -> ByteArray#
-- | Counts and exponents are not negative.
foreign import prim "bigShiftL#" bigShiftL# :: ByteArray# -> Int# -> ByteArray#
foreign import prim "bigShiftR#" bigShiftR# :: ByteArray# -> Int# -> ByteArray#
foreign import prim "bigPower#" bigPower# :: ByteArray# -> Int# -> ByteArray#
foreign import prim "bigTestBit#" bigTestBit# :: ByteArray# -> Int# -> Int#
-- | Of the magnitude, as is bigBitLength#.
foreign import prim "bigPopCount#" bigPopCount# :: ByteArray# -> Int#
foreign import prim "bigBitLength#" bigBitLength# :: ByteArray# -> Int#
-- | encodeFloat: the integer times a power of two.
foreign import prim "bigEncodeDouble#" bigEncodeDouble# :: ByteArray# -> Int# -> Double#
foreign import prim "bigEncodeFloat#" bigEncodeFloat# :: ByteArray# -> Int# -> Float#
-- | fromRational, correctly rounded. The denominator is positive.
foreign import prim "bigRatioToDouble#" bigRatioToDouble# :: ByteArray# -> ByteArray# -> Double#
foreign import prim "bigRatioToFloat#" bigRatioToFloat# :: ByteArray# -> ByteArray# -> Float#
-- | The decimal digits in ASCII, after a minus sign if it is negative.
foreign import prim "bigShow#" bigShow# :: ByteArray# -> ByteArray#
-- | From ASCII digits in the given base, with an optional minus sign.
foreign import prim "bigRead#" bigRead# :: ByteArray# -> Int# -> ByteArray#
-- | The same, from a decimal literal.
foreign import prim "bigFromLiteral#" bigFromLiteral# :: Addr# -> ByteArray#

-- * Addr#

foreign import prim "+#" plusAddr# :: Addr# -> Int# -> Addr#
foreign import prim "-#" minusAddr# :: Addr# -> Addr# -> Int#
foreign import prim "==#" eqAddr# :: Addr# -> Addr# -> Int#
foreign import prim "/=#" neAddr# :: Addr# -> Addr# -> Int#
foreign import prim "indexCharOffAddr#" indexCharOffAddr# :: Addr# -> Int# -> Char#
foreign import prim "indexCharOffAddr#" indexWord8OffAddr# :: Addr# -> Int# -> Word#
foreign import prim "cstringLength#" cstringLength# :: Addr# -> Int#
foreign import prim "ltWord#" ltAddr# :: Addr# -> Addr# -> Int#
foreign import prim "leWord#" leAddr# :: Addr# -> Addr# -> Int#
foreign import prim "gtWord#" gtAddr# :: Addr# -> Addr# -> Int#
foreign import prim "geWord#" geAddr# :: Addr# -> Addr# -> Int#
foreign import prim "remWord#" remAddr# :: Addr# -> Int# -> Int#
foreign import prim "indexWord32OffAddr#" indexWideCharOffAddr# :: Addr# -> Int# -> Char#
foreign import prim "indexInt64OffAddr#" indexIntOffAddr# :: Addr# -> Int# -> Int#
foreign import prim "indexInt64OffAddr#" indexWordOffAddr# :: Addr# -> Int# -> Word#
foreign import prim "indexDoubleOffAddr#" indexDoubleOffAddr# :: Addr# -> Int# -> Double#
foreign import prim "indexFloatOffAddr#" indexFloatOffAddr# :: Addr# -> Int# -> Float#
foreign import prim "indexInt64OffAddr#" indexAddrOffAddr# :: Addr# -> Int# -> Addr#
foreign import prim "indexInt64OffAddr#" indexStablePtrOffAddr# :: Addr# -> Int# -> StablePtr# a
foreign import prim "indexInt8OffAddr#" indexInt8OffAddr# :: Addr# -> Int# -> Int#
foreign import prim "indexInt16OffAddr#" indexInt16OffAddr# :: Addr# -> Int# -> Int#
foreign import prim "indexInt32OffAddr#" indexInt32OffAddr# :: Addr# -> Int# -> Int#
foreign import prim "indexInt64OffAddr#" indexInt64OffAddr# :: Addr# -> Int# -> Int#
foreign import prim "indexWord16OffAddr#" indexWord16OffAddr# :: Addr# -> Int# -> Word#
foreign import prim "indexWord32OffAddr#" indexWord32OffAddr# :: Addr# -> Int# -> Word#
foreign import prim "indexInt64OffAddr#" indexWord64OffAddr# :: Addr# -> Int# -> Word#
foreign import prim "readWord8OffAddr#" readCharOffAddr# :: Addr# -> Int# -> State# s -> (# State# s, Char# #)
foreign import prim "readWord32OffAddr#" readWideCharOffAddr# :: Addr# -> Int# -> State# s -> (# State# s, Char# #)
foreign import prim "readInt64OffAddr#" readIntOffAddr# :: Addr# -> Int# -> State# s -> (# State# s, Int# #)
foreign import prim "readInt64OffAddr#" readWordOffAddr# :: Addr# -> Int# -> State# s -> (# State# s, Word# #)
foreign import prim "readDoubleOffAddr#" readDoubleOffAddr# :: Addr# -> Int# -> State# s -> (# State# s, Double# #)
foreign import prim "readFloatOffAddr#" readFloatOffAddr# :: Addr# -> Int# -> State# s -> (# State# s, Float# #)
foreign import prim "readInt64OffAddr#" readAddrOffAddr# :: Addr# -> Int# -> State# s -> (# State# s, Addr# #)
foreign import prim "readInt64OffAddr#" readStablePtrOffAddr#
  :: Addr# -> Int# -> State# s -> (# State# s, StablePtr# a #)
foreign import prim "readInt8OffAddr#" readInt8OffAddr# :: Addr# -> Int# -> State# s -> (# State# s, Int# #)
foreign import prim "readInt16OffAddr#" readInt16OffAddr# :: Addr# -> Int# -> State# s -> (# State# s, Int# #)
foreign import prim "readInt32OffAddr#" readInt32OffAddr# :: Addr# -> Int# -> State# s -> (# State# s, Int# #)
foreign import prim "readInt64OffAddr#" readInt64OffAddr# :: Addr# -> Int# -> State# s -> (# State# s, Int# #)
foreign import prim "readWord8OffAddr#" readWord8OffAddr# :: Addr# -> Int# -> State# s -> (# State# s, Word# #)
foreign import prim "readWord16OffAddr#" readWord16OffAddr# :: Addr# -> Int# -> State# s -> (# State# s, Word# #)
foreign import prim "readWord32OffAddr#" readWord32OffAddr# :: Addr# -> Int# -> State# s -> (# State# s, Word# #)
foreign import prim "readInt64OffAddr#" readWord64OffAddr# :: Addr# -> Int# -> State# s -> (# State# s, Word# #)
foreign import prim "writeInt8OffAddr#" writeCharOffAddr# :: Addr# -> Int# -> Char# -> State# s -> State# s
foreign import prim "writeInt32OffAddr#" writeWideCharOffAddr# :: Addr# -> Int# -> Char# -> State# s -> State# s
foreign import prim "writeInt64OffAddr#" writeIntOffAddr# :: Addr# -> Int# -> Int# -> State# s -> State# s
foreign import prim "writeInt64OffAddr#" writeWordOffAddr# :: Addr# -> Int# -> Word# -> State# s -> State# s
foreign import prim "writeDoubleOffAddr#" writeDoubleOffAddr# :: Addr# -> Int# -> Double# -> State# s -> State# s
foreign import prim "writeFloatOffAddr#" writeFloatOffAddr# :: Addr# -> Int# -> Float# -> State# s -> State# s
foreign import prim "writeInt64OffAddr#" writeAddrOffAddr# :: Addr# -> Int# -> Addr# -> State# s -> State# s
foreign import prim "writeInt64OffAddr#" writeStablePtrOffAddr# :: Addr# -> Int# -> StablePtr# a -> State# s -> State# s
foreign import prim "writeInt8OffAddr#" writeInt8OffAddr# :: Addr# -> Int# -> Int# -> State# s -> State# s
foreign import prim "writeInt16OffAddr#" writeInt16OffAddr# :: Addr# -> Int# -> Int# -> State# s -> State# s
foreign import prim "writeInt32OffAddr#" writeInt32OffAddr# :: Addr# -> Int# -> Int# -> State# s -> State# s
foreign import prim "writeInt64OffAddr#" writeInt64OffAddr# :: Addr# -> Int# -> Int# -> State# s -> State# s
foreign import prim "writeInt8OffAddr#" writeWord8OffAddr# :: Addr# -> Int# -> Word# -> State# s -> State# s
foreign import prim "writeInt16OffAddr#" writeWord16OffAddr# :: Addr# -> Int# -> Word# -> State# s -> State# s
foreign import prim "writeInt32OffAddr#" writeWord32OffAddr# :: Addr# -> Int# -> Word# -> State# s -> State# s
foreign import prim "writeInt64OffAddr#" writeWord64OffAddr# :: Addr# -> Int# -> Word# -> State# s -> State# s
-- | From the first to the second, so many bytes. The ranges may overlap.
foreign import prim "copyAddrToAddr#" copyAddrToAddr# :: Addr# -> Addr# -> Int# -> State# s -> State# s
-- | Given the count, and then the byte.
foreign import prim "setAddrRange#" setAddrRange# :: Addr# -> Int# -> Int# -> State# s -> State# s

-- * Arrays of pointers
-- No index or range is checked.

foreign import prim "newArray#" newArray# :: Int# -> a -> State# s -> (# State# s, MutableArray# s a #)
foreign import prim "readArray#" readArray# :: MutableArray# s a -> Int# -> State# s -> (# State# s, a #)
foreign import prim "writeArray#" writeArray# :: MutableArray# s a -> Int# -> a -> State# s -> State# s
foreign import prim "indexArray#" indexArray# :: Array# a -> Int# -> (# a #)
foreign import prim "sizeofArray#" sizeofArray# :: Array# a -> Int#
foreign import prim "sizeofArray#" sizeofMutableArray# :: MutableArray# s a -> Int#
foreign import prim "unsafeFreezeArray#" unsafeFreezeArray# :: MutableArray# s a -> State# s -> (# State# s, Array# a #)
foreign import prim "unsafeThawArray#" unsafeThawArray# :: Array# a -> State# s -> (# State# s, MutableArray# s a #)
foreign import prim "copyArray#" copyArray#
  :: Array# a -> Int# -> MutableArray# s a -> Int# -> Int# -> State# s -> State# s
foreign import prim "copyArray#" copyMutableArray#
  :: MutableArray# s a -> Int# -> MutableArray# s a -> Int# -> Int# -> State# s -> State# s
foreign import prim "cloneArray#" cloneArray# :: Array# a -> Int# -> Int# -> Array# a
foreign import prim "freezeArray#" freezeArray#
  :: MutableArray# s a -> Int# -> Int# -> State# s -> (# State# s, Array# a #)
foreign import prim "thawArray#" thawArray# :: Array# a -> Int# -> Int# -> State# s -> (# State# s, MutableArray# s a #)
foreign import prim "thawArray#" cloneMutableArray#
  :: MutableArray# s a -> Int# -> Int# -> State# s -> (# State# s, MutableArray# s a #)
foreign import prim "sameMutableArray#" sameMutableArray# :: MutableArray# s a -> MutableArray# s a -> Int#
-- | Given the expected and the new value: 0 if it swapped, and what the element now holds.
foreign import prim "casArray#" casArray# :: MutableArray# s a -> Int# -> a -> a -> State# s -> (# State# s, Int#, a #)

-- * Small arrays
-- They are the same objects as the others.

foreign import prim "newArray#" newSmallArray# :: Int# -> a -> State# s -> (# State# s, SmallMutableArray# s a #)
foreign import prim "readArray#" readSmallArray# :: SmallMutableArray# s a -> Int# -> State# s -> (# State# s, a #)
foreign import prim "writeArray#" writeSmallArray# :: SmallMutableArray# s a -> Int# -> a -> State# s -> State# s
foreign import prim "indexArray#" indexSmallArray# :: SmallArray# a -> Int# -> (# a #)
foreign import prim "sizeofArray#" sizeofSmallArray# :: SmallArray# a -> Int#
foreign import prim "sizeofArray#" sizeofSmallMutableArray# :: SmallMutableArray# s a -> Int#
foreign import prim "unsafeFreezeArray#" unsafeFreezeSmallArray#
  :: SmallMutableArray# s a -> State# s -> (# State# s, SmallArray# a #)
foreign import prim "unsafeThawArray#" unsafeThawSmallArray#
  :: SmallArray# a -> State# s -> (# State# s, SmallMutableArray# s a #)
foreign import prim "copyArray#" copySmallArray#
  :: SmallArray# a -> Int# -> SmallMutableArray# s a -> Int# -> Int# -> State# s -> State# s
foreign import prim "copyArray#" copySmallMutableArray#
  :: SmallMutableArray# s a -> Int# -> SmallMutableArray# s a -> Int# -> Int# -> State# s -> State# s
foreign import prim "cloneArray#" cloneSmallArray# :: SmallArray# a -> Int# -> Int# -> SmallArray# a
foreign import prim "freezeArray#" freezeSmallArray#
  :: SmallMutableArray# s a -> Int# -> Int# -> State# s -> (# State# s, SmallArray# a #)
foreign import prim "thawArray#" thawSmallArray#
  :: SmallArray# a -> Int# -> Int# -> State# s -> (# State# s, SmallMutableArray# s a #)
foreign import prim "thawArray#" cloneSmallMutableArray#
  :: SmallMutableArray# s a -> Int# -> Int# -> State# s -> (# State# s, SmallMutableArray# s a #)
foreign import prim "sameMutableArray#" sameSmallMutableArray#
  :: SmallMutableArray# s a -> SmallMutableArray# s a -> Int#
foreign import prim "casArray#" casSmallArray#
  :: SmallMutableArray# s a -> Int# -> a -> a -> State# s -> (# State# s, Int#, a #)
foreign import prim "shrinkSmallMutableArray#" shrinkSmallMutableArray#
  :: SmallMutableArray# s a -> Int# -> State# s -> State# s

getSizeofSmallMutableArray# :: SmallMutableArray# s a -> State# s -> (# State# s, Int# #)
getSizeofSmallMutableArray# array s = (# s, sizeofSmallMutableArray# array #)
{-# INLINE getSizeofSmallMutableArray# #-}

resizeSmallMutableArray# :: SmallMutableArray# s a -> Int# -> a -> State# s -> (# State# s, SmallMutableArray# s a #)
resizeSmallMutableArray# array size filler s = case size <=# sizeofSmallMutableArray# array of
  0# -> case newSmallArray# size filler s of
    (# s', larger #) -> (# copySmallMutableArray# array 0# larger 0# (sizeofSmallMutableArray# array) s', larger #)
  _ -> (# shrinkSmallMutableArray# array size s, array #)

-- * Arrays of arrays
-- They are the same objects as arrays of pointers. Each element of a new one is an empty array of bytes.

newArrayArray# :: Int# -> State# s -> (# State# s, MutableArrayArray# s #)
newArrayArray# size s = case newByteArray# 0# s of (# s', filler #) -> newFilledArrayArray# size filler s'

foreign import prim "newArray#" newFilledArrayArray#
  :: Int# -> MutableByteArray# s -> State# s -> (# State# s, MutableArrayArray# s #)
foreign import prim "sizeofArray#" sizeofArrayArray# :: ArrayArray# -> Int#
foreign import prim "sizeofArray#" sizeofMutableArrayArray# :: MutableArrayArray# s -> Int#
foreign import prim "sameMutableArray#" sameMutableArrayArray# :: MutableArrayArray# s -> MutableArrayArray# s -> Int#
foreign import prim "unsafeFreezeArray#" unsafeFreezeArrayArray#
  :: MutableArrayArray# s -> State# s -> (# State# s, ArrayArray# #)
foreign import prim "copyArray#" copyArrayArray#
  :: ArrayArray# -> Int# -> MutableArrayArray# s -> Int# -> Int# -> State# s -> State# s
foreign import prim "copyArray#" copyMutableArrayArray#
  :: MutableArrayArray# s -> Int# -> MutableArrayArray# s -> Int# -> Int# -> State# s -> State# s
foreign import prim "indexArray#" indexByteArrayArray# :: ArrayArray# -> Int# -> ByteArray#
foreign import prim "indexArray#" indexArrayArrayArray# :: ArrayArray# -> Int# -> ArrayArray#
foreign import prim "readArray#" readByteArrayArray#
  :: MutableArrayArray# s -> Int# -> State# s -> (# State# s, ByteArray# #)
foreign import prim "writeArray#" writeByteArrayArray#
  :: MutableArrayArray# s -> Int# -> ByteArray# -> State# s -> State# s
foreign import prim "readArray#" readMutableByteArrayArray#
  :: MutableArrayArray# s -> Int# -> State# s -> (# State# s, MutableByteArray# s #)
foreign import prim "writeArray#" writeMutableByteArrayArray#
  :: MutableArrayArray# s -> Int# -> MutableByteArray# s -> State# s -> State# s
foreign import prim "readArray#" readArrayArrayArray#
  :: MutableArrayArray# s -> Int# -> State# s -> (# State# s, ArrayArray# #)
foreign import prim "writeArray#" writeArrayArrayArray#
  :: MutableArrayArray# s -> Int# -> ArrayArray# -> State# s -> State# s
foreign import prim "readArray#" readMutableArrayArrayArray#
  :: MutableArrayArray# s -> Int# -> State# s -> (# State# s, MutableArrayArray# s #)
foreign import prim "writeArray#" writeMutableArrayArrayArray#
  :: MutableArrayArray# s -> Int# -> MutableArrayArray# s -> State# s -> State# s

-- * Arrays of bytes
-- An index counts elements; sizes and ranges count bytes. A new array is filled with zeros.

foreign import prim "newByteArray#" newByteArray# :: Int# -> State# s -> (# State# s, MutableByteArray# s #)
-- | Always makes a copy.
foreign import prim "resizeMutableByteArray#" resizeMutableByteArray#
  :: MutableByteArray# s -> Int# -> State# s -> (# State# s, MutableByteArray# s #)
foreign import prim "sizeofByteArray#" sizeofByteArray# :: ByteArray# -> Int#
foreign import prim "sizeofByteArray#" sizeofMutableByteArray# :: MutableByteArray# s -> Int#
foreign import prim "unsafeFreezeByteArray#" unsafeFreezeByteArray#
  :: MutableByteArray# s -> State# s -> (# State# s, ByteArray# #)
foreign import prim "unsafeFreezeByteArray#" unsafeThawByteArray#
  :: ByteArray# -> State# s -> (# State# s, MutableByteArray# s #)
foreign import prim "copyByteArray#" copyByteArray#
  :: ByteArray# -> Int# -> MutableByteArray# s -> Int# -> Int# -> State# s -> State# s
foreign import prim "copyByteArray#" copyMutableByteArray#
  :: MutableByteArray# s -> Int# -> MutableByteArray# s -> Int# -> Int# -> State# s -> State# s
foreign import prim "copyAddrToByteArray#" copyAddrToByteArray#
  :: Addr# -> MutableByteArray# s -> Int# -> Int# -> State# s -> State# s
foreign import prim "setByteArray#" setByteArray# :: MutableByteArray# s -> Int# -> Int# -> Int# -> State# s -> State# s
foreign import prim "compareByteArrays#" compareByteArrays# :: ByteArray# -> Int# -> ByteArray# -> Int# -> Int# -> Int#
foreign import prim "sameMutableArray#" sameMutableByteArray# :: MutableByteArray# s -> MutableByteArray# s -> Int#
foreign import prim "indexInt8Array#" indexInt8Array# :: ByteArray# -> Int# -> Int#
foreign import prim "indexInt16Array#" indexInt16Array# :: ByteArray# -> Int# -> Int#
foreign import prim "indexInt32Array#" indexInt32Array# :: ByteArray# -> Int# -> Int#
foreign import prim "indexInt64Array#" indexInt64Array# :: ByteArray# -> Int# -> Int#
foreign import prim "indexWord8Array#" indexWord8Array# :: ByteArray# -> Int# -> Word#
foreign import prim "indexWord16Array#" indexWord16Array# :: ByteArray# -> Int# -> Word#
foreign import prim "indexWord32Array#" indexWord32Array# :: ByteArray# -> Int# -> Word#
foreign import prim "indexFloatArray#" indexFloatArray# :: ByteArray# -> Int# -> Float#
foreign import prim "indexDoubleArray#" indexDoubleArray# :: ByteArray# -> Int# -> Double#
foreign import prim "indexInt64Array#" indexIntArray# :: ByteArray# -> Int# -> Int#
foreign import prim "indexInt64Array#" indexWordArray# :: ByteArray# -> Int# -> Word#
foreign import prim "indexInt64Array#" indexWord64Array# :: ByteArray# -> Int# -> Word#
foreign import prim "indexWord8Array#" indexCharArray# :: ByteArray# -> Int# -> Char#
foreign import prim "indexWord32Array#" indexWideCharArray# :: ByteArray# -> Int# -> Char#
foreign import prim "readInt8Array#" readInt8Array# :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Int# #)
foreign import prim "readInt16Array#" readInt16Array# :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Int# #)
foreign import prim "readInt32Array#" readInt32Array# :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Int# #)
foreign import prim "readInt64Array#" readInt64Array# :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Int# #)
foreign import prim "readWord8Array#" readWord8Array#
  :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Word# #)
foreign import prim "readWord16Array#" readWord16Array#
  :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Word# #)
foreign import prim "readWord32Array#" readWord32Array#
  :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Word# #)
foreign import prim "readFloatArray#" readFloatArray#
  :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Float# #)
foreign import prim "readDoubleArray#" readDoubleArray#
  :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Double# #)
foreign import prim "readInt64Array#" readIntArray# :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Int# #)
foreign import prim "readInt64Array#" readWordArray# :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Word# #)
foreign import prim "readInt64Array#" readWord64Array#
  :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Word# #)
foreign import prim "readWord8Array#" readCharArray# :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Char# #)
foreign import prim "readWord32Array#" readWideCharArray#
  :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Char# #)
foreign import prim "writeInt8Array#" writeInt8Array# :: MutableByteArray# s -> Int# -> Int# -> State# s -> State# s
foreign import prim "writeInt16Array#" writeInt16Array# :: MutableByteArray# s -> Int# -> Int# -> State# s -> State# s
foreign import prim "writeInt32Array#" writeInt32Array# :: MutableByteArray# s -> Int# -> Int# -> State# s -> State# s
foreign import prim "writeInt64Array#" writeInt64Array# :: MutableByteArray# s -> Int# -> Int# -> State# s -> State# s
foreign import prim "writeInt8Array#" writeWord8Array# :: MutableByteArray# s -> Int# -> Word# -> State# s -> State# s
foreign import prim "writeInt16Array#" writeWord16Array# :: MutableByteArray# s -> Int# -> Word# -> State# s -> State# s
foreign import prim "writeInt32Array#" writeWord32Array# :: MutableByteArray# s -> Int# -> Word# -> State# s -> State# s
foreign import prim "writeFloatArray#" writeFloatArray# :: MutableByteArray# s -> Int# -> Float# -> State# s -> State# s
foreign import prim "writeDoubleArray#" writeDoubleArray#
  :: MutableByteArray# s -> Int# -> Double# -> State# s -> State# s
foreign import prim "writeInt64Array#" writeIntArray# :: MutableByteArray# s -> Int# -> Int# -> State# s -> State# s
foreign import prim "writeInt64Array#" writeWordArray# :: MutableByteArray# s -> Int# -> Word# -> State# s -> State# s
foreign import prim "writeInt64Array#" writeWord64Array# :: MutableByteArray# s -> Int# -> Word# -> State# s -> State# s
foreign import prim "writeInt8Array#" writeCharArray# :: MutableByteArray# s -> Int# -> Char# -> State# s -> State# s
foreign import prim "writeInt32Array#" writeWideCharArray#
  :: MutableByteArray# s -> Int# -> Char# -> State# s -> State# s
foreign import prim "indexInt64Array#" indexAddrArray# :: ByteArray# -> Int# -> Addr#
foreign import prim "readInt64Array#" readAddrArray# :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Addr# #)
foreign import prim "writeInt64Array#" writeAddrArray# :: MutableByteArray# s -> Int# -> Addr# -> State# s -> State# s
foreign import prim "indexInt64Array#" indexStablePtrArray# :: ByteArray# -> Int# -> StablePtr# a
foreign import prim "readInt64Array#" readStablePtrArray#
  :: MutableByteArray# s -> Int# -> State# s -> (# State# s, StablePtr# a #)
foreign import prim "writeInt64Array#" writeStablePtrArray#
  :: MutableByteArray# s -> Int# -> StablePtr# a -> State# s -> State# s
foreign import prim "shrinkMutableByteArray#" shrinkMutableByteArray#
  :: MutableByteArray# s -> Int# -> State# s -> State# s

getSizeofMutableByteArray# :: MutableByteArray# s -> State# s -> (# State# s, Int# #)
getSizeofMutableByteArray# array s = (# s, sizeofMutableByteArray# array #)
{-# INLINE getSizeofMutableByteArray# #-}

-- ** Those that do not move

-- | Given the size, and then the alignment.
foreign import prim "newAlignedPinnedByteArray#" newAlignedPinnedByteArray#
  :: Int# -> Int# -> State# s -> (# State# s, MutableByteArray# s #)
foreign import prim "isByteArrayPinned#" isByteArrayPinned# :: ByteArray# -> Int#
foreign import prim "isByteArrayPinned#" isMutableByteArrayPinned# :: MutableByteArray# s -> Int#
foreign import prim "byteArrayContents#" byteArrayContents# :: ByteArray# -> Addr#
foreign import prim "byteArrayContents#" mutableByteArrayContents# :: MutableByteArray# s -> Addr#
foreign import prim "copyByteArrayToAddr#" copyByteArrayToAddr#
  :: ByteArray# -> Int# -> Addr# -> Int# -> State# s -> State# s
foreign import prim "copyByteArrayToAddr#" copyMutableByteArrayToAddr#
  :: MutableByteArray# s -> Int# -> Addr# -> Int# -> State# s -> State# s

newPinnedByteArray# :: Int# -> State# s -> (# State# s, MutableByteArray# s #)
newPinnedByteArray# size s = newAlignedPinnedByteArray# size 16# s
{-# INLINE newPinnedByteArray# #-}

-- ** At any offset, which counts bytes

-- | Given the offset, and then how many bytes the number has.
foreign import prim "indexUnaligned#" indexUnaligned# :: ByteArray# -> Int# -> Int# -> Word#
foreign import prim "readUnaligned#" readUnaligned#
  :: MutableByteArray# s -> Int# -> Int# -> State# s -> (# State# s, Word# #)
foreign import prim "writeUnaligned#" writeUnaligned#
  :: MutableByteArray# s -> Int# -> Int# -> Word# -> State# s -> State# s

indexWord8ArrayAsChar# :: ByteArray# -> Int# -> Char#
indexWord8ArrayAsChar# a i = chr# (word2Int# (indexUnaligned# a i 1#))
readWord8ArrayAsChar# :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Char# #)
readWord8ArrayAsChar# a i s = case readUnaligned# a i 1# s of (# s', w #) -> (# s', chr# (word2Int# w) #)
writeWord8ArrayAsChar# :: MutableByteArray# s -> Int# -> Char# -> State# s -> State# s
writeWord8ArrayAsChar# a i x s = writeUnaligned# a i 1# (int2Word# (ord# x)) s

indexWord8ArrayAsWideChar# :: ByteArray# -> Int# -> Char#
indexWord8ArrayAsWideChar# a i = chr# (word2Int# (indexUnaligned# a i 4#))
readWord8ArrayAsWideChar# :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Char# #)
readWord8ArrayAsWideChar# a i s = case readUnaligned# a i 4# s of (# s', w #) -> (# s', chr# (word2Int# w) #)
writeWord8ArrayAsWideChar# :: MutableByteArray# s -> Int# -> Char# -> State# s -> State# s
writeWord8ArrayAsWideChar# a i x s = writeUnaligned# a i 4# (int2Word# (ord# x)) s

indexWord8ArrayAsInt# :: ByteArray# -> Int# -> Int#
indexWord8ArrayAsInt# a i = word2Int# (indexUnaligned# a i 8#)
readWord8ArrayAsInt# :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Int# #)
readWord8ArrayAsInt# a i s = case readUnaligned# a i 8# s of (# s', w #) -> (# s', word2Int# w #)
writeWord8ArrayAsInt# :: MutableByteArray# s -> Int# -> Int# -> State# s -> State# s
writeWord8ArrayAsInt# a i x s = writeUnaligned# a i 8# (int2Word# x) s

indexWord8ArrayAsWord# :: ByteArray# -> Int# -> Word#
indexWord8ArrayAsWord# a i = indexUnaligned# a i 8#
readWord8ArrayAsWord# :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Word# #)
readWord8ArrayAsWord# a i s = case readUnaligned# a i 8# s of (# s', w #) -> (# s', w #)
writeWord8ArrayAsWord# :: MutableByteArray# s -> Int# -> Word# -> State# s -> State# s
writeWord8ArrayAsWord# a i x s = writeUnaligned# a i 8# x s

indexWord8ArrayAsDouble# :: ByteArray# -> Int# -> Double#
indexWord8ArrayAsDouble# a i = castWordToDouble# (indexUnaligned# a i 8#)
readWord8ArrayAsDouble# :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Double# #)
readWord8ArrayAsDouble# a i s = case readUnaligned# a i 8# s of (# s', w #) -> (# s', castWordToDouble# w #)
writeWord8ArrayAsDouble# :: MutableByteArray# s -> Int# -> Double# -> State# s -> State# s
writeWord8ArrayAsDouble# a i x s = writeUnaligned# a i 8# (castDoubleToWord# x) s

indexWord8ArrayAsFloat# :: ByteArray# -> Int# -> Float#
indexWord8ArrayAsFloat# a i = castWordToFloat# (indexUnaligned# a i 4#)
readWord8ArrayAsFloat# :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Float# #)
readWord8ArrayAsFloat# a i s = case readUnaligned# a i 4# s of (# s', w #) -> (# s', castWordToFloat# w #)
writeWord8ArrayAsFloat# :: MutableByteArray# s -> Int# -> Float# -> State# s -> State# s
writeWord8ArrayAsFloat# a i x s = writeUnaligned# a i 4# (castFloatToWord# x) s

indexWord8ArrayAsAddr# :: ByteArray# -> Int# -> Addr#
indexWord8ArrayAsAddr# a i = int2Addr# (word2Int# (indexUnaligned# a i 8#))
readWord8ArrayAsAddr# :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Addr# #)
readWord8ArrayAsAddr# a i s = case readUnaligned# a i 8# s of (# s', w #) -> (# s', int2Addr# (word2Int# w) #)
writeWord8ArrayAsAddr# :: MutableByteArray# s -> Int# -> Addr# -> State# s -> State# s
writeWord8ArrayAsAddr# a i x s = writeUnaligned# a i 8# (int2Word# (addr2Int# x)) s

indexWord8ArrayAsInt16# :: ByteArray# -> Int# -> Int#
indexWord8ArrayAsInt16# a i = narrow16Int# (word2Int# (indexUnaligned# a i 2#))
readWord8ArrayAsInt16# :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Int# #)
readWord8ArrayAsInt16# a i s = case readUnaligned# a i 2# s of (# s', w #) -> (# s', narrow16Int# (word2Int# w) #)
writeWord8ArrayAsInt16# :: MutableByteArray# s -> Int# -> Int# -> State# s -> State# s
writeWord8ArrayAsInt16# a i x s = writeUnaligned# a i 2# (int2Word# x) s

indexWord8ArrayAsInt32# :: ByteArray# -> Int# -> Int#
indexWord8ArrayAsInt32# a i = narrow32Int# (word2Int# (indexUnaligned# a i 4#))
readWord8ArrayAsInt32# :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Int# #)
readWord8ArrayAsInt32# a i s = case readUnaligned# a i 4# s of (# s', w #) -> (# s', narrow32Int# (word2Int# w) #)
writeWord8ArrayAsInt32# :: MutableByteArray# s -> Int# -> Int# -> State# s -> State# s
writeWord8ArrayAsInt32# a i x s = writeUnaligned# a i 4# (int2Word# x) s

indexWord8ArrayAsInt64# :: ByteArray# -> Int# -> Int#
indexWord8ArrayAsInt64# a i = word2Int# (indexUnaligned# a i 8#)
readWord8ArrayAsInt64# :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Int# #)
readWord8ArrayAsInt64# a i s = case readUnaligned# a i 8# s of (# s', w #) -> (# s', word2Int# w #)
writeWord8ArrayAsInt64# :: MutableByteArray# s -> Int# -> Int# -> State# s -> State# s
writeWord8ArrayAsInt64# a i x s = writeUnaligned# a i 8# (int2Word# x) s

indexWord8ArrayAsWord16# :: ByteArray# -> Int# -> Word#
indexWord8ArrayAsWord16# a i = indexUnaligned# a i 2#
readWord8ArrayAsWord16# :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Word# #)
readWord8ArrayAsWord16# a i s = case readUnaligned# a i 2# s of (# s', w #) -> (# s', w #)
writeWord8ArrayAsWord16# :: MutableByteArray# s -> Int# -> Word# -> State# s -> State# s
writeWord8ArrayAsWord16# a i x s = writeUnaligned# a i 2# x s

indexWord8ArrayAsWord32# :: ByteArray# -> Int# -> Word#
indexWord8ArrayAsWord32# a i = indexUnaligned# a i 4#
readWord8ArrayAsWord32# :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Word# #)
readWord8ArrayAsWord32# a i s = case readUnaligned# a i 4# s of (# s', w #) -> (# s', w #)
writeWord8ArrayAsWord32# :: MutableByteArray# s -> Int# -> Word# -> State# s -> State# s
writeWord8ArrayAsWord32# a i x s = writeUnaligned# a i 4# x s

indexWord8ArrayAsWord64# :: ByteArray# -> Int# -> Word#
indexWord8ArrayAsWord64# a i = indexUnaligned# a i 8#
readWord8ArrayAsWord64# :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Word# #)
readWord8ArrayAsWord64# a i s = case readUnaligned# a i 8# s of (# s', w #) -> (# s', w #)
writeWord8ArrayAsWord64# :: MutableByteArray# s -> Int# -> Word# -> State# s -> State# s
writeWord8ArrayAsWord64# a i x s = writeUnaligned# a i 8# x s

-- ** Atomic operations
-- Each gives what the element held before.

foreign import prim "readInt64Array#" atomicReadIntArray#
  :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Int# #)
foreign import prim "writeInt64Array#" atomicWriteIntArray#
  :: MutableByteArray# s -> Int# -> Int# -> State# s -> State# s
foreign import prim "casIntArray#" casIntArray#
  :: MutableByteArray# s -> Int# -> Int# -> Int# -> State# s -> (# State# s, Int# #)
-- | Given the index, the number of an operation below, and its operand.
foreign import prim "fetchModifyIntArray#" fetchModifyIntArray#
  :: MutableByteArray# s -> Int# -> Int# -> Int# -> State# s -> (# State# s, Int# #)

fetchAddIntArray#, fetchSubIntArray#, fetchAndIntArray#, fetchNandIntArray#, fetchOrIntArray#, fetchXorIntArray#
  :: MutableByteArray# s -> Int# -> Int# -> State# s -> (# State# s, Int# #)
fetchAddIntArray# a i x s = fetchModifyIntArray# a i 0# x s
fetchSubIntArray# a i x s = fetchModifyIntArray# a i 0# (negateInt# x) s
fetchAndIntArray# a i x s = fetchModifyIntArray# a i 1# x s
fetchNandIntArray# a i x s = fetchModifyIntArray# a i 2# x s
fetchOrIntArray# a i x s = fetchModifyIntArray# a i 3# x s
fetchXorIntArray# a i x s = fetchModifyIntArray# a i 4# x s

-- * Mutable variables

foreign import prim "newMutVar#" newMutVar# :: a -> State# s -> (# State# s, MutVar# s a #)
foreign import prim "readMutVar#" readMutVar# :: MutVar# s a -> State# s -> (# State# s, a #)
foreign import prim "writeMutVar#" writeMutVar# :: MutVar# s a -> a -> State# s -> State# s
-- | Given the expected and the new value: 0 if it swapped, and what the variable now holds.
foreign import prim "casMutVar#" casMutVar# :: MutVar# s a -> a -> a -> State# s -> (# State# s, Int#, a #)
foreign import prim "sameMutableArray#" sameMutVar# :: MutVar# s a -> MutVar# s a -> Int#

-- | These give the old value. The function's result is not evaluated; of a pair, the variable takes the first part.
atomicModifyMutVar_# :: MutVar# s a -> (a -> a) -> State# s -> (# State# s, a, a #)
atomicModifyMutVar_# variable f s = case readMutVar# variable s of
  (# s', old #) -> let new = f old in case casMutVar# variable old new s' of
    (# s'', 0#, _ #) -> (# s'', old, new #)
    (# s'', _, _ #) -> atomicModifyMutVar_# variable f s''

atomicModifyMutVar2# :: MutVar# s a -> (a -> c) -> State# s -> (# State# s, a, c #)
atomicModifyMutVar2# variable f s = case readMutVar# variable s of
  (# s', old #) ->
    let result = f old in case casMutVar# variable old (case unsafeCoerce# result of (new, _) -> new) s' of
      (# s'', 0#, _ #) -> (# s'', old, result #)
      (# s'', _, _ #) -> atomicModifyMutVar2# variable f s''

-- | Gives the second part.
atomicModifyMutVar# :: MutVar# s a -> (a -> b) -> State# s -> (# State# s, c #)
atomicModifyMutVar# variable f s = case atomicModifyMutVar2# variable f s of
  (# s', _, result #) -> (# s', case unsafeCoerce# result of (_, answer) -> answer #)

-- * Exceptions

foreign import prim "raise#" raise# :: a -> b
foreign import prim "raiseIO#" raiseIO# :: a -> State# RealWorld -> (# State# RealWorld, b #)
-- | Where the exception that this thread is handling has been. Only the first call in a handler gets it.
foreign import prim "takeTrail#" takeTrail# :: State# RealWorld -> (# State# RealWorld, ByteArray# #)
foreign import prim "reraise#" reraise# :: a -> ByteArray# -> State# RealWorld -> (# State# RealWorld, b #)
-- | Given the kind of failure, its message and its trail.
foreign import prim "reportFailure#" reportFailure#
  :: Int# -> ByteArray# -> ByteArray# -> State# RealWorld -> State# RealWorld
-- | A line for each cost centre, outermost first.
foreign import prim "currentStack#" currentStack# :: State# RealWorld -> (# State# RealWorld, ByteArray# #)
foreign import prim "birthStack#" birthStack# :: a -> State# RealWorld -> (# State# RealWorld, ByteArray# #)
foreign import prim "catch#" catch#
  :: (State# RealWorld -> (# State# RealWorld, a #))
  -> (b -> State# RealWorld -> (# State# RealWorld, a #))
  -> State# RealWorld
  -> (# State# RealWorld, a #)
foreign import prim "maskAsyncExceptions#" maskAsyncExceptions#
  :: (State# RealWorld -> (# State# RealWorld, a #)) -> State# RealWorld -> (# State# RealWorld, a #)
foreign import prim "maskUninterruptible#" maskUninterruptible#
  :: (State# RealWorld -> (# State# RealWorld, a #)) -> State# RealWorld -> (# State# RealWorld, a #)
foreign import prim "unmaskAsyncExceptions#" unmaskAsyncExceptions#
  :: (State# RealWorld -> (# State# RealWorld, a #)) -> State# RealWorld -> (# State# RealWorld, a #)
-- | 0 is unmasked, 1 masked, and 2 masked uninterruptibly.
foreign import prim "getMaskingState#" getMaskingState# :: State# RealWorld -> (# State# RealWorld, Int# #)

-- * Threads

-- | An exception that the action lets out ends the thread silently.
foreign import prim "fork#" fork# :: action -> State# RealWorld -> (# State# RealWorld, ThreadId# #)

-- | A rank has one core, whichever is asked for.
forkOn# :: Int# -> action -> State# RealWorld -> (# State# RealWorld, ThreadId# #)
forkOn# _ action s = fork# action s

foreign import prim "yield#" yield# :: State# RealWorld -> State# RealWorld
foreign import prim "myThreadId#" myThreadId# :: State# RealWorld -> (# State# RealWorld, ThreadId# #)
foreign import prim "threadNumber#" threadNumber# :: ThreadId# -> Int#
foreign import prim "killThread#" killThread# :: ThreadId# -> a -> State# RealWorld -> State# RealWorld
-- | In microseconds.
foreign import prim "delay#" delay# :: Int# -> State# s -> State# s
-- | The label is in UTF-8.
foreign import prim "labelThread#" labelThread# :: ThreadId# -> ByteArray# -> State# RealWorld -> State# RealWorld
-- | 0 running, 1 finished, 2 died; blocked on: 3 an MVar, 4 a black hole, 5 throwTo, 6 STM, 7 a timer or a file.
foreign import prim "threadStatus#" threadStatus# :: ThreadId# -> State# RealWorld -> (# State# RealWorld, Int# #)
foreign import prim "newMVar#" newMVar# :: State# s -> (# State# s, MVar# s a #)
foreign import prim "takeMVar#" takeMVar# :: MVar# s a -> State# s -> (# State# s, a #)
foreign import prim "readMVar#" readMVar# :: MVar# s a -> State# s -> (# State# s, a #)
foreign import prim "putMVar#" putMVar# :: MVar# s a -> a -> State# s -> State# s
-- | 1 on success. After a 0 the value must not be used.
foreign import prim "tryTakeMVar#" tryTakeMVar# :: MVar# s a -> State# s -> (# State# s, Int#, a #)
foreign import prim "tryReadMVar#" tryReadMVar# :: MVar# s a -> State# s -> (# State# s, Int#, a #)
foreign import prim "tryPutMVar#" tryPutMVar# :: MVar# s a -> a -> State# s -> (# State# s, Int# #)
foreign import prim "isEmptyMVar#" isEmptyMVar# :: MVar# s a -> State# s -> (# State# s, Int# #)
foreign import prim "sameMutableArray#" sameMVar# :: MVar# s a -> MVar# s a -> Int#

-- * Transactions

foreign import prim "atomically#" atomically#
  :: (State# RealWorld -> (# State# RealWorld, a #)) -> State# RealWorld -> (# State# RealWorld, a #)
foreign import prim "retry#" retry# :: State# RealWorld -> (# State# RealWorld, a #)
foreign import prim "catchRetry#" catchRetry#
  :: (State# RealWorld -> (# State# RealWorld, a #))
  -> (State# RealWorld -> (# State# RealWorld, a #))
  -> State# RealWorld
  -> (# State# RealWorld, a #)
foreign import prim "catchSTM#" catchSTM#
  :: (State# RealWorld -> (# State# RealWorld, a #))
  -> (b -> State# RealWorld -> (# State# RealWorld, a #))
  -> State# RealWorld
  -> (# State# RealWorld, a #)
foreign import prim "newTVar#" newTVar# :: a -> State# s -> (# State# s, TVar# s a #)
foreign import prim "readTVar#" readTVar# :: TVar# s a -> State# s -> (# State# s, a #)
foreign import prim "readTVarIO#" readTVarIO# :: TVar# s a -> State# s -> (# State# s, a #)
foreign import prim "writeTVar#" writeTVar# :: TVar# s a -> a -> State# s -> State# s
foreign import prim "sameMutableArray#" sameTVar# :: TVar# s a -> TVar# s a -> Int#

-- * Weak pointers and the collector
-- A key may be of a primitive pointer type, such as MutVar#.

foreign import prim "mkWeak#" mkWeak#
  :: k -> v -> (State# RealWorld -> (# State# RealWorld, c #)) -> State# RealWorld -> (# State# RealWorld, Weak# v #)
foreign import prim "mkWeakNoFinalizer#" mkWeakNoFinalizer#
  :: k -> v -> State# RealWorld -> (# State# RealWorld, Weak# v #)
-- | 1 if it is alive. After a 0 the value must not be used.
foreign import prim "deRefWeak#" deRefWeak# :: Weak# v -> State# RealWorld -> (# State# RealWorld, Int#, v #)
-- | Kills it, and gives 1 and its finalizer if that is still to be run.
foreign import prim "finalizeWeak#" finalizeWeak#
  :: Weak# v -> State# RealWorld -> (# State# RealWorld, Int#, State# RealWorld -> (# State# RealWorld, b #) #)
foreign import prim "performGC#" performGC# :: State# RealWorld -> State# RealWorld
foreign import prim "performMinorGC#" performMinorGC# :: State# RealWorld -> State# RealWorld
-- | The same for as long as the object lives, and never that of another.
foreign import prim "stableNameOf#" stableNameOf# :: a -> State# RealWorld -> (# State# RealWorld, Int# #)

-- * C
-- See Note [Calling C].

foreign import link "GHC.Stable.make#" makeStablePtr# :: a -> State# RealWorld -> (# State# RealWorld, StablePtr# a #)
foreign import link "GHC.Stable.read#" deRefStablePtr# :: StablePtr# a -> State# RealWorld -> (# State# RealWorld, a #)
foreign import link "GHC.Stable.free#" freeStablePtr# :: StablePtr# a -> State# RealWorld -> State# RealWorld
foreign import prim "==#" eqStablePtr# :: StablePtr# a -> StablePtr# a -> Int#
foreign import prim "sameWord#" stablePtrToInt# :: StablePtr# a -> Int#
foreign import prim "sameWord#" intToStablePtr# :: Int# -> StablePtr# a
-- | The name must be a literal. Gives the null address if there is no such symbol.
foreign import prim "foreignSymbol#" foreignSymbol# :: Addr# -> Addr#
-- | Given a name and the letter of a type: whether there is such a macro or variable, and its value's bits.
foreign import prim "foreignValue#" foreignValue# :: Addr# -> Char# -> (# Int#, Int# #)
-- | Given a literal signature and the stable pointer of an action.
foreign import prim "newCallback#" newCallback#
  :: Addr# -> StablePtr# a -> State# RealWorld -> (# State# RealWorld, Addr# #)
-- | Gives that stable pointer, or 0 if this is no callback.
foreign import prim "freeCallback#" freeCallback# :: Addr# -> State# RealWorld -> (# State# RealWorld, Int# #)
-- | In the thread of a callback. Argument 0 is its stable pointer.
foreign import prim "callbackArgument#" callbackArgument# :: Int# -> State# RealWorld -> (# State# RealWorld, Int# #)
-- | Each thread has its own.
foreign import prim "getErrno#" getErrno# :: State# RealWorld -> (# State# RealWorld, Int# #)
foreign import prim "setErrno#" setErrno# :: Int# -> State# RealWorld -> State# RealWorld
-- | Given a function, its argument, whether an environment comes before that, and the environment. See
-- Note [C finalizers].
foreign import prim "newCFinalizer#" newCFinalizer#
  :: Addr# -> Addr# -> Int# -> Addr# -> State# RealWorld -> (# State# RealWorld, Int# #)
-- | It runs when the key dies, and the last argument lives until then.
foreign import prim "attachCFinalizer#" attachCFinalizer# :: k -> Int# -> v -> State# RealWorld -> State# RealWorld
foreign import prim "runCFinalizer#" runCFinalizer# :: Int# -> State# RealWorld -> State# RealWorld

-- * Files
-- A negative result is minus the errno. A path is the whole of its array, with no NUL after it.

-- | The mode is the constructor's index in IOMode: read, write (truncates), append, read and write.
-- Modes 4 and 5 make a new file, the first one that only its owner may read and write.
foreign import prim "fdOpen#" fdOpen# :: ByteArray# -> Int# -> State# RealWorld -> (# State# RealWorld, Int# #)
foreign import prim "fdClose#" fdClose# :: Int# -> State# RealWorld -> (# State# RealWorld, Int# #)
-- | Blocks this thread alone until a read would not block. Call it before fdRead#.
foreign import prim "waitRead#" waitRead# :: Int# -> State# s -> State# s
foreign import prim "waitWrite#" waitWrite# :: Int# -> State# s -> State# s
-- | 1 if a read would not block.
foreign import prim "fdReady#" fdReady# :: Int# -> State# RealWorld -> (# State# RealWorld, Int# #)
-- | Given a descriptor, a buffer, an offset and a count: the bytes moved, which may be fewer.
foreign import prim "fdRead#" fdRead#
  :: Int# -> MutableByteArray# RealWorld -> Int# -> Int# -> State# RealWorld -> (# State# RealWorld, Int# #)
foreign import prim "fdWrite#" fdWrite#
  :: Int# -> MutableByteArray# RealWorld -> Int# -> Int# -> State# RealWorld -> (# State# RealWorld, Int# #)
-- | To an offset from the start (0), the present position (1) or the end (2). Gives the new position.
foreign import prim "fdSeek#" fdSeek# :: Int# -> Int# -> Int# -> State# RealWorld -> (# State# RealWorld, Int# #)
foreign import prim "fdSize#" fdSize# :: Int# -> State# RealWorld -> (# State# RealWorld, Int# #)
foreign import prim "fdSetSize#" fdSetSize# :: Int# -> Int# -> State# RealWorld -> (# State# RealWorld, Int# #)
foreign import prim "fdIsTerminal#" fdIsTerminal# :: Int# -> State# RealWorld -> (# State# RealWorld, Int# #)
-- | The kind (0 regular, 1 directory, 2 other), device and inode.
foreign import prim "fdIdentity#" fdIdentity# :: Int# -> State# RealWorld -> (# State# RealWorld, Int#, Int#, Int# #)
-- | As the kind of fdIdentity#.
foreign import prim "pathKind#" pathKind# :: ByteArray# -> State# RealWorld -> (# State# RealWorld, Int# #)
foreign import prim "removePath#" removePath# :: ByteArray# -> State# RealWorld -> (# State# RealWorld, Int# #)
foreign import prim "renamePath#" renamePath#
  :: ByteArray# -> ByteArray# -> State# RealWorld -> (# State# RealWorld, Int# #)
-- | Of a positive errno.
foreign import prim "errnoText#" errnoText# :: Int# -> ByteArray#
-- | Such as ENOENT, because the numbers differ between systems.
foreign import prim "errnoName#" errnoName# :: Int# -> ByteArray#

-- * Other ranks
-- An envelope is an array of Ints, and is described in src/rts/remote/envelope.hpp.

foreign import prim "offerSpark#" offerSpark# :: a -> State# s -> State# s
foreign import prim "numSparks#" numSparks# :: State# s -> (# State# s, Int# #)
-- | This rank, how many run @main@, and how many run its sparks.
foreign import prim "jobShape#" jobShape# :: State# RealWorld -> (# State# RealWorld, Int#, Int#, Int# #)
-- | The thunks that a value's data leads to. Given 0, it may pass over what this thread's earlier calls went through.
foreign import prim "unevaluated#" unevaluated# :: a -> Int# -> State# RealWorld -> (# State# RealWorld, Array# b #)
-- | Given an envelope, an MVar to fill when it is done, and a value. 0 if it went; 1 and something that has to be
-- evaluated first; 2 and the name, as a ByteArray#, of something that cannot leave the rank.
foreign import prim "postSend#" postSend#
  :: MutableByteArray# RealWorld -> MVar# RealWorld b -> a -> State# RealWorld -> (# State# RealWorld, Int#, c #)
foreign import prim "postReceive#" postReceive#
  :: MutableByteArray# RealWorld -> MVar# RealWorld a -> State# RealWorld -> State# RealWorld
-- | 1 unless a message has been matched with it already.
foreign import prim "cancelReceive#" cancelReceive#
  :: MVar# RealWorld a -> State# RealWorld -> (# State# RealWorld, Int# #)
-- | Ends the run on every rank, with this status.
foreign import prim "abortJob#" abortJob# :: Int# -> State# RealWorld -> State# RealWorld
-- | The labels are in UTF-8.
foreign import prim "markTimeline#" markTimeline# :: ByteArray# -> State# RealWorld -> State# RealWorld
foreign import prim "jobCensus#" jobCensus# :: ByteArray# -> State# RealWorld -> State# RealWorld

-- * The process

-- | Argument 0 is the program's name.
foreign import prim "argumentCount#" argumentCount# :: State# RealWorld -> (# State# RealWorld, Int# #)
foreign import prim "argument#" argument# :: Int# -> State# RealWorld -> (# State# RealWorld, ByteArray# #)
foreign import prim "environmentCount#" environmentCount# :: State# RealWorld -> (# State# RealWorld, Int# #)
-- | NAME=VALUE.
foreign import prim "environmentEntry#" environmentEntry#
  :: Int# -> State# RealWorld -> (# State# RealWorld, ByteArray# #)
-- | 1 and the value, or 0 and an empty array.
foreign import prim "getEnv#" getEnv# :: ByteArray# -> State# RealWorld -> (# State# RealWorld, Int#, ByteArray# #)
foreign import prim "setEnv#" setEnv# :: ByteArray# -> ByteArray# -> State# RealWorld -> (# State# RealWorld, Int# #)
foreign import prim "unsetEnv#" unsetEnv# :: ByteArray# -> State# RealWorld -> (# State# RealWorld, Int# #)
-- | All three clocks count nanoseconds.
foreign import prim "cpuTime#" cpuTime# :: State# RealWorld -> (# State# RealWorld, Int# #)
foreign import prim "monotonicTime#" monotonicTime# :: State# RealWorld -> (# State# RealWorld, Int# #)
foreign import prim "realTime#" realTime# :: State# RealWorld -> (# State# RealWorld, Int# #)
-- | For when the main thread ends.
foreign import prim "setExitStatus#" setExitStatus# :: Int# -> State# RealWorld -> State# RealWorld
-- | Ends the run at once, from any thread.
foreign import prim "exit#" exit# :: Int# -> State# RealWorld -> (# State# RealWorld, a #)
