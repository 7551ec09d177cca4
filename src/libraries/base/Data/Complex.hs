-- | Complex numbers. The branch cuts are those that the Haskell report lays down.
module Data.Complex
  ( Complex (..), realPart, imagPart, mkPolar, cis, polar, magnitude, phase, conjugate
  ) where

infix 6 :+

data Complex a = !a :+ !a
  deriving (Eq, Show, Read, Functor, Foldable, Traversable)

realPart, imagPart :: Complex a -> a
realPart (x :+ _) = x
imagPart (_ :+ y) = y

conjugate :: Num a => Complex a -> Complex a
conjugate (x :+ y) = x :+ negate y

mkPolar :: Floating a => a -> a -> Complex a
mkPolar radius angle = (radius * cos angle) :+ (radius * sin angle)

cis :: Floating a => a -> Complex a
cis angle = cos angle :+ sin angle

polar :: RealFloat a => Complex a -> (a, a)
polar z = (magnitude z, phase z)

-- | A power of two to divide both parts by, so that their squares stay within range.
scaleOf :: RealFloat a => Complex a -> Int
scaleOf (x :+ y) = max (exponent x) (exponent y)

magnitude, phase :: RealFloat a => Complex a -> a
magnitude z = scaleFloat scale (sqrt (x * x + y * y))
  where
    !scale = scaleOf z
    !(x :+ y) = fmap (scaleFloat (negate scale)) z
phase (x :+ y) = if x == 0 && y == 0 then 0 else atan2 y x

instance RealFloat a => Num (Complex a) where
  (a :+ b) + (c :+ d) = (a + c) :+ (b + d)
  (a :+ b) - (c :+ d) = (a - c) :+ (b - d)
  (a :+ b) * (c :+ d) = (a * c - b * d) :+ (a * d + b * c)
  negate (x :+ y) = negate x :+ negate y
  abs z = magnitude z :+ 0
  signum z = if z == 0 then 0 else let r = magnitude z in fmap (/ r) z
  fromInteger n = fromInteger n :+ 0

instance RealFloat a => Fractional (Complex a) where
  (a :+ b) / z@(c :+ d) = ((a * c' + b * d') / norm) :+ ((b * c' - a * d') / norm)
    where
      !(c' :+ d') = fmap (scaleFloat (negate (scaleOf z))) z
      !norm = c * c' + d * d'
  fromRational r = fromRational r :+ 0

instance RealFloat a => Floating (Complex a) where
  pi = pi :+ 0
  exp (x :+ y) = mkPolar (exp x) y
  log z = log (magnitude z) :+ phase z

  sqrt z@(x :+ y)
    | z == 0 = 0
    | x < 0 = lesser :+ withSignOfY greater
    | otherwise = greater :+ withSignOfY lesser
    where
      greater = sqrt ((magnitude z + abs x) / 2)
      lesser = abs y / (greater * 2)
      withSignOfY v = if y < 0 then negate v else v

  base@(x :+ y) ** power
    | power == 0 = 1
    | base == 0 = atLimit 0 infinity
    | isInfinite x || isInfinite y = atLimit infinity 0
    | otherwise = exp (log base * power)
    where
      infinity = (1 / 0) :+ 0
      atLimit ifPositive ifNegative = case compare (realPart power) 0 of
        GT -> ifPositive
        LT -> ifNegative
        EQ -> (0 / 0) :+ (0 / 0)

  sin (x :+ y) = (sin x * cosh y) :+ (cos x * sinh y)
  cos (x :+ y) = (cos x * cosh y) :+ negate (sin x * sinh y)
  tan z = sin z / cos z
  sinh (x :+ y) = (cos y * sinh x) :+ (sin y * cosh x)
  cosh (x :+ y) = (cos y * cosh x) :+ (sin y * sinh x)
  tanh z = sinh z / cosh z

  asin z = overI (log (timesI z + sqrt (1 - z * z)))
  acos z = overI (log (z + timesI (sqrt (1 - z * z))))
  atan z@(x :+ y) = overI (log (((1 - y) :+ x) / sqrt (1 + z * z)))
  asinh z = log (z + sqrt (z * z + 1))
  acosh z = log (z + sqrt (z + 1) * sqrt (z - 1))
  atanh z = 0.5 * log ((1 + z) / (1 - z))

timesI, overI :: Num a => Complex a -> Complex a
timesI (x :+ y) = negate y :+ x
overI (x :+ y) = y :+ negate x

instance Applicative Complex where
  pure x = x :+ x
  (f :+ g) <*> (x :+ y) = f x :+ g y

instance Monad Complex where
  (x :+ y) >>= f = realPart (f x) :+ imagPart (f y)
