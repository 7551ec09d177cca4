-- | The everyday part of Template Haskell's library. See "Language.Haskell.TH.Syntax".
module Language.Haskell.TH
  ( Q, runQ, Quote (..), runIO, recover, reportError, reportWarning, location, reify, reifyFixity, reifyInstances, isInstance
  , lookupTypeName, lookupValueName, Name, NameSpace, mkName, tupleDataName, tupleTypeName, unboxedTupleDataName, unboxedTupleTypeName
  , TExp, unType, Code (..), unsafeCodeCoerce, unTypeCode, liftCode, bindCode, joinCode, Ppr, pprint
  , module Tree, module Language.Haskell.TH.Lib
  ) where

import Language.Haskell.TH.Lib
import Language.Haskell.TH.Syntax
import Language.Haskell.TH.Tree as Tree hiding (ModName (..), Name (..), NameFlavour (..), NameSpace (..), OccName (..), PkgName (..), Uniq)

type Ppr = Show

-- | The constructors of the tree, not the source that it stands for.
pprint :: Ppr a => a -> String
pprint = show
