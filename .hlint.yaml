# GHC's parser lacks our `foreign import link`, which has the shape of `foreign import prim`.
- arguments: [--cpp-define=link=prim, -XHaskell2010, -XCPP]

# As in our compiler, these are always on.
- arguments: [-XBangPatterns, -XExplicitForAll, -XKindSignatures, -XMultiParamTypeClasses, -XStandaloneDeriving]

# The benchmarks count the objects that they make.
- ignore: {name: Use newtype instead of data}
