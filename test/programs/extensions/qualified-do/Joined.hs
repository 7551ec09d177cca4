module Joined where

import Prelude (String, concatMap, (++))

(>>) :: String -> String -> String
a >> b = a ++ "," ++ b

(>>=) :: [a] -> (a -> String) -> String
items >>= f = concatMap f items

fail :: String -> String
fail _ = "!"
