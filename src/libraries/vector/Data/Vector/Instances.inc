-- The instances that every kind of vector has, for a module that has its functions.

instance (Item a, Eq a) => Eq (Vector a) where
  a == b = length a == length b && ifoldr (\i x rest -> x == unsafeIndex b i && rest) True a

instance (Item a, Ord a) => Ord (Vector a) where
  compare a b =
    ifoldr (\i x rest -> compare x (unsafeIndex b i) <> rest) (compare (length a) (length b)) (take (length b) a)

instance (Item a, Show a) => Show (Vector a) where
  showsPrec precedence = showsPrec precedence . toList

instance (Item a, Read a) => Read (Vector a) where
  readsPrec precedence text = [(fromList items, rest) | (items, rest) <- readsPrec precedence text]

instance Item a => Semigroup (Vector a) where
  (<>) = (++)

instance Item a => Monoid (Vector a) where
  mempty = empty
  mconcat = concat

instance Item a => Exts.IsList (Vector a) where
  type Item (Vector a) = a
  fromList = fromList
  toList = toList

instance (Item a, Data a) => Data (Vector a) where
  gfoldl apply start whole = start fromList `apply` toList whole
  gunfold field start _ = field (start fromList)
  toConstr = onlyConstructor
  dataTypeOf _ = abstractType "Data.Vector.Vector" "fromList"
