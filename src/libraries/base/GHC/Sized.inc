-- The instances of one fixed-size integer type, for GHC.Int and GHC.Word. A value is held in a
-- whole Int or Word, extended from its own width. Each operation widens its operands, which is
-- free, works on the machine word, and narrows the result.

instance Eq TYPE where
  x == y = widen x == widen y
  x /= y = widen x /= widen y

instance Ord TYPE where
  compare x y = compare (widen x) (widen y)
  x < y = widen x < widen y
  x <= y = widen x <= widen y
  x > y = widen x > widen y
  x >= y = widen x >= widen y

instance Show TYPE where
  showsPrec precedence x = showsPrec precedence (widen x)

instance Read TYPE where
  readsPrec precedence text = [(narrow x, rest) | (x, rest) <- readsPrec precedence text]

instance Bounded TYPE where
  minBound = narrow (minBound `unsafeShiftR` (64 - WIDTH))
  maxBound = narrow (maxBound `unsafeShiftR` (64 - WIDTH))

instance Num TYPE where
  x + y = narrow (widen x + widen y)
  x - y = narrow (widen x - widen y)
  x * y = narrow (widen x * widen y)
  negate x = narrow (negate (widen x))
  abs x = narrow (abs (widen x))
  signum x = narrow (signum (widen x))
  fromInteger n = narrow (fromInteger n)
  fromMachineWord n = narrow (fromMachineWord n)

instance Real TYPE where
  toRational x = toRational (widen x)

instance Enum TYPE where
  succ x = if x == maxBound then succError NAME else x + 1
  pred x = if x == minBound then predError NAME else x - 1
  toEnum n = exactly n (toEnumError NAME n (minBound :: TYPE, maxBound))
  fromEnum x = exactly x (fromEnumError NAME x)
  enumFrom x = enumFromTo x maxBound
  enumFromThen x y = enumFromThenTo x y (if y >= x then maxBound else minBound)
  enumFromTo x y = map narrow (enumFromTo (widen x) (widen y))
  enumFromThenTo x y z = map narrow (enumFromThenTo (widen x) (widen y) (widen z))

instance Integral TYPE where
  quot x y = narrowQuotient (widen x `quot` widen y)
  div x y = narrowQuotient (widen x `div` widen y)
  rem x y = narrow (widen x `rem` widen y)
  mod x y = narrow (widen x `mod` widen y)
  quotRem x y = if overflows x y then (overflowError, 0) else let !q = quot x y; !r = x - q * y in (q, r)
  divMod x y = if overflows x y then (overflowError, 0) else let !q = div x y; !r = x - q * y in (q, r)
  toInteger x = toInteger (widen x)
  convertIntegral x = convertIntegral (widen x)

instance Ix TYPE where
  range (l, u) = enumFromTo l u
  unsafeIndex (l, _) i = fromIntegral (widen i - widen l)
  inRange (l, u) i = l <= i && i <= u

instance Bits TYPE where
  x .&. y = narrow (widen x .&. widen y)
  x .|. y = narrow (widen x .|. widen y)
  xor x y = narrow (widen x `xor` widen y)
  complement x = narrow (complement (widen x))
  shiftL x n = narrow (widen x `shiftL` n)
  shiftR x n = narrow (widen x `shiftR` n)
  unsafeShiftL x n = narrow (widen x `unsafeShiftL` n)
  unsafeShiftR x n = narrow (widen x `unsafeShiftR` n)
  rotate x n = narrow (rotateWithin WIDTH (widen x) n)
  zeroBits = narrow 0
  bit n = narrow (bit n)
  testBit x n = x .&. bit n /= zeroBits
  bitSizeMaybe _ = Just WIDTH
  popCount x = popCount (lowBits WIDTH (widen x))
  isSigned x = isSigned (widen x)
  {-# INLINE shiftL #-}
  {-# INLINE shiftR #-}

instance FiniteBits TYPE where
  finiteBitSize _ = WIDTH
  countLeadingZeros x = countLeadingZeros (lowBits WIDTH (widen x)) - (64 - WIDTH)
  countTrailingZeros x = min WIDTH (countTrailingZeros (widen x))

#undef TYPE
#undef NAME
#undef WIDTH
