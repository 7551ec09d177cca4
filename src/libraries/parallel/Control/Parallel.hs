-- | Hints about what may be evaluated at the same time, and in which order.
module Control.Parallel (par, pseq) where

import GHC.Conc
