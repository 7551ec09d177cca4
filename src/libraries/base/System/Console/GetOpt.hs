-- | Command lines in the manner of GNU getopt.
module System.Console.GetOpt (getOpt, getOpt', usageInfo, ArgOrder (..), OptDescr (..), ArgDescr (..)) where

import Data.List (intercalate, isPrefixOf)

data ArgOrder a = RequireOrder | Permute | ReturnInOrder (String -> a)
  deriving (Functor)

-- | The short names, the long ones, the argument and the help.
data OptDescr a = Option [Char] [String] (ArgDescr a) String
  deriving (Functor)

data ArgDescr a = NoArg a | ReqArg (String -> a) String | OptArg (Maybe String -> a) String
  deriving (Functor)

usageInfo :: String -> [OptDescr a] -> String
usageInfo header options = unlines (header : zipWith3 row (aligned shorts) (aligned longs) helps)
  where
    (shorts, longs, helps) = unzip3 (concatMap rowsOf options)
    row short long help = concatMap ("  " ++) [short, long, help]
    aligned cells = [take (maximum (map length cells)) (cell ++ repeat ' ') | cell <- cells]
    rowsOf (Option letters names argument help) = zip3
      (spelt [['-', c] ++ suffix " " "" argument | c <- letters] : repeat "")
      (spelt ["--" ++ name ++ suffix "=" "=" argument | name <- names] : repeat "")
      (if null help then [""] else lines help)
    spelt = intercalate ", "
    suffix _ _ (NoArg _) = ""
    suffix joint _ (ReqArg _ name) = joint ++ name
    suffix _ joint (OptArg _ name) = "[" ++ joint ++ name ++ "]"

data Found a = Flag a | Operand String | Unknown String | Mistake String

-- | The options, the other arguments and the errors.
getOpt :: ArgOrder a -> [OptDescr a] -> [String] -> ([a], [String], [String])
getOpt order options arguments =
  (flags, operands, mistakes ++ ["unrecognized option `" ++ word ++ "'\n" | word <- unknown])
  where
    (flags, operands, unknown, mistakes) = getOpt' order options arguments

-- | The options that are not known come third, and are no errors.
getOpt' :: ArgOrder a -> [OptDescr a] -> [String] -> ([a], [String], [String], [String])
getOpt' order options arguments =
  ([x | Flag x <- found], [x | Operand x <- found], [x | Unknown x <- found], [x | Mistake x <- found])
  where
    found = go arguments
    operand word = case order of
      ReturnInOrder wrap -> Flag (wrap word)
      _ -> Operand word
    go [] = []
    go ("--" : rest) = map operand rest
    go (word : rest) = case (word, order) of
      ('-' : '-' : long, _) -> onward (longOption options long rest)
      ('-' : letter : more, _) -> onward (shortOption options letter more rest)
      (_, RequireOrder) -> map Operand (word : rest)
      _ -> operand word : go rest
    onward (item, rest) = item : go rest

longOption :: [OptDescr a] -> String -> [String] -> (Found a, [String])
longOption options word rest = case (candidates, value) of
  ([], _) -> (Unknown ("--" ++ word), rest)
  ([Option _ _ (NoArg x) _], "") -> (Flag x, rest)
  ([Option _ _ (NoArg _) _], _) -> (Mistake ("option `--" ++ name ++ "' doesn't allow an argument\n"), rest)
  ([Option _ _ argument _], _) ->
    withArgument ("--" ++ name) argument (if null value then Nothing else Just (tail value)) rest
  _ -> (ambiguous ("--" ++ name) candidates, rest)
  where
    (name, value) = break (== '=') word
    matching test = [option | option@(Option _ names _ _) <- options, any test names]
    candidates = if null (matching (== name)) then matching (name `isPrefixOf`) else matching (== name)

shortOption :: [OptDescr a] -> Char -> String -> [String] -> (Found a, [String])
shortOption options letter more rest =
  case [option | option@(Option letters _ _ _) <- options, letter `elem` letters] of
    [] -> (Unknown spelling, others)
    [Option _ _ (NoArg x) _] -> (Flag x, others)
    [Option _ _ argument _] -> withArgument spelling argument (if null more then Nothing else Just more) rest
    several -> (ambiguous spelling several, rest)
  where
    spelling = ['-', letter]
    others = ['-' : more | not (null more)] ++ rest

-- | Given what is attached to the option, and the words after it.
withArgument :: String -> ArgDescr a -> Maybe String -> [String] -> (Found a, [String])
withArgument _ (NoArg x) _ rest = (Flag x, rest)
withArgument _ (OptArg wrap _) attached rest = (Flag (wrap attached), rest)
withArgument _ (ReqArg wrap _) (Just value) rest = (Flag (wrap value), rest)
withArgument _ (ReqArg wrap _) Nothing (value : rest) = (Flag (wrap value), rest)
withArgument spelling (ReqArg _ name) Nothing [] =
  (Mistake ("option `" ++ spelling ++ "' requires an argument " ++ name ++ "\n"), [])

ambiguous :: String -> [OptDescr a] -> Found a
ambiguous spelling = Mistake . usageInfo ("option `" ++ spelling ++ "' is ambiguous; could be one of:")
