{-# LANGUAGE NoImplicitPrelude #-}

-- | Zips of four lists and more.
module Data.List.Zip
  ( zip4, zip5, zip6, zip7, zipWith4, zipWith5, zipWith6, zipWith7, unzip4, unzip5, unzip6, unzip7
  ) where

import GHC.Base
import GHC.List

zipWith4 :: (a -> b -> c -> d -> r) -> [a] -> [b] -> [c] -> [d] -> [r]
zipWith4 combine as bs cs ds = zipWith id (zipWith3 combine as bs cs) ds

zip4 :: [a] -> [b] -> [c] -> [d] -> [(a, b, c, d)]
zip4 = zipWith4 (,,,)

unzip4 :: [(a, b, c, d)] -> ([a], [b], [c], [d])
unzip4 [] = ([], [], [], [])
unzip4 ((a, b, c, d) : rest) = (a : as, b : bs, c : cs, d : ds)
  where
    (as, bs, cs, ds) = unzip4 rest

zipWith5 :: (a -> b -> c -> d -> e -> r) -> [a] -> [b] -> [c] -> [d] -> [e] -> [r]
zipWith5 combine as bs cs ds es = zipWith id (zipWith4 combine as bs cs ds) es

zip5 :: [a] -> [b] -> [c] -> [d] -> [e] -> [(a, b, c, d, e)]
zip5 = zipWith5 (,,,,)

unzip5 :: [(a, b, c, d, e)] -> ([a], [b], [c], [d], [e])
unzip5 [] = ([], [], [], [], [])
unzip5 ((a, b, c, d, e) : rest) = (a : as, b : bs, c : cs, d : ds, e : es)
  where
    (as, bs, cs, ds, es) = unzip5 rest

zipWith6 :: (a -> b -> c -> d -> e -> f -> r) -> [a] -> [b] -> [c] -> [d] -> [e] -> [f] -> [r]
zipWith6 combine as bs cs ds es fs = zipWith id (zipWith5 combine as bs cs ds es) fs

zip6 :: [a] -> [b] -> [c] -> [d] -> [e] -> [f] -> [(a, b, c, d, e, f)]
zip6 = zipWith6 (,,,,,)

unzip6 :: [(a, b, c, d, e, f)] -> ([a], [b], [c], [d], [e], [f])
unzip6 [] = ([], [], [], [], [], [])
unzip6 ((a, b, c, d, e, f) : rest) = (a : as, b : bs, c : cs, d : ds, e : es, f : fs)
  where
    (as, bs, cs, ds, es, fs) = unzip6 rest

zipWith7 :: (a -> b -> c -> d -> e -> f -> g -> r) -> [a] -> [b] -> [c] -> [d] -> [e] -> [f] -> [g] -> [r]
zipWith7 combine as bs cs ds es fs gs = zipWith id (zipWith6 combine as bs cs ds es fs) gs

zip7 :: [a] -> [b] -> [c] -> [d] -> [e] -> [f] -> [g] -> [(a, b, c, d, e, f, g)]
zip7 = zipWith7 (,,,,,,)

unzip7 :: [(a, b, c, d, e, f, g)] -> ([a], [b], [c], [d], [e], [f], [g])
unzip7 [] = ([], [], [], [], [], [], [])
unzip7 ((a, b, c, d, e, f, g) : rest) = (a : as, b : bs, c : cs, d : ds, e : es, f : fs, g : gs)
  where
    (as, bs, cs, ds, es, fs, gs) = unzip7 rest
