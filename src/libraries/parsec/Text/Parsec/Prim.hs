{-# LANGUAGE FunctionalDependencies, UndecidableInstances #-}
-- | The parser monad.
module Text.Parsec.Prim
  ( ParsecT, Parsec, Stream (..), State (..), runParserT, runPT, runParser, runP, parse, parseTest
  , (<|>), (<?>), label, labels, try, lookAhead, unexpected, parserZero, parserFail, many, skipMany, manyAccum
  , token, tokens, tokenPrim, tokenPrimEx
  , getPosition, setPosition, getInput, setInput, getState, putState, setState, modifyState
  , updateState, getParserState, setParserState, updateParserState
  , Consumed (..), Reply (..), runParsecT, mkPT, unknownError, parsecMap, parserReturn, parserBind, parserPlus
  ) where

import qualified Control.Applicative as Applicative
import Control.Monad (MonadPlus, ap)
import Control.Monad.Error.Class (MonadError (..))
import Control.Monad.Identity (Identity (..))
import Control.Monad.Reader.Class (MonadReader (..))
import Control.Monad.State.Class (MonadState (..))
import Control.Monad.Trans (MonadIO (..), MonadTrans (..))
import Data.ByteString.Char8 (ByteString)
import qualified Data.ByteString.Char8 as ByteString
import qualified Data.ByteString.Lazy.Char8 as LazyByteString
import qualified Data.List as List
import Data.Text (Text)
import qualified Data.Text as Text
import qualified Data.Text.Lazy as LazyText
import Text.Parsec.Error
import Text.Parsec.Pos

infixr 1 <|>
infix 0 <?>

data State s u = State {stateInput :: s, statePos :: !SourcePos, stateUser :: !u}

-- | A success carries the error that would explain a failure at the same place.
type Accept s u a r = a -> State s u -> ParseError -> r
type Reject r = ParseError -> r

-- | It goes on in one of four ways: the first two if it took input, the last two if it took none. Only those know where
-- it started, so the input that it has taken can be freed.
newtype ParsecT s u m a = ParsecT
  { continue :: forall r. State s u -> Accept s u a (m r) -> Reject (m r) -> Accept s u a (m r) -> Reject (m r) -> m r }

type Parsec s u = ParsecT s u Identity

class Monad m => Stream s m t | s -> t where
  uncons :: s -> m (Maybe (t, s))

instance Monad m => Stream [t] m t where uncons = return . List.uncons
instance Monad m => Stream ByteString m Char where uncons = return . ByteString.uncons
instance Monad m => Stream Text m Char where uncons = return . Text.uncons
instance Monad m => Stream LazyByteString.ByteString m Char where uncons = return . LazyByteString.uncons
instance Monad m => Stream LazyText.Text m Char where uncons = return . LazyText.uncons

silence :: State s u -> ParseError
silence = newErrorUnknown . statePos

instance Functor (ParsecT s u m) where
  fmap f p = ParsecT $ \s took broke stayed declined -> continue p s (took . f) broke (stayed . f) declined

instance Applicative (ParsecT s u m) where
  pure x = ParsecT $ \s _ _ stayed _ -> stayed x s (silence s)
  (<*>) = ap
  p *> q = p >>= const q
  p <* q = p >>= \x -> q >> return x

instance Monad (ParsecT s u m) where
  p >>= next = ParsecT $ \s took broke stayed declined ->
    let after accept reject x later hint
          | errorIsUnknown hint = continue (next x) later took broke accept reject
          | otherwise = continue (next x) later took broke (hinting hint accept) (reject . mergeError hint)
     in continue p s (after took broke) broke (after stayed declined) declined

hinting :: ParseError -> Accept s u a r -> Accept s u a r
hinting hint accept x s = accept x s . mergeError hint

instance MonadFail (ParsecT s u m) where
  fail = parserFail

instance Applicative.Alternative (ParsecT s u m) where
  empty = parserZero
  (<|>) = (<|>)

instance MonadPlus (ParsecT s u m)

instance Semigroup a => Semigroup (ParsecT s u m a) where
  (<>) = Applicative.liftA2 (<>)

instance Monoid a => Monoid (ParsecT s u m a) where
  mempty = pure mempty

instance MonadTrans (ParsecT s u) where
  lift action = ParsecT $ \s _ _ stayed _ -> action >>= \x -> stayed x s (silence s)

instance MonadIO m => MonadIO (ParsecT s u m) where
  liftIO = lift . liftIO

instance MonadState t m => MonadState t (ParsecT s u m) where
  get = lift get
  put = lift . put

instance MonadReader e m => MonadReader e (ParsecT s u m) where
  ask = lift ask
  local change p = ParsecT $ \s took broke stayed declined -> ask >>= \outer ->
    let accepting k x later = local (const outer) . k x later
        rejecting k = local (const outer) . k
     in local change (continue p s (accepting took) (rejecting broke) (accepting stayed) (rejecting declined))

-- Running

runParserT, runPT :: Stream s m t => ParsecT s u m a -> u -> SourceName -> s -> m (Either ParseError a)
runParserT p user name input = continue p (State input (initialPos name) user) accept reject accept reject
  where
    accept x _ _ = return (Right x)
    reject = return . Left
runPT = runParserT

runParser, runP :: Stream s Identity t => Parsec s u a -> u -> SourceName -> s -> Either ParseError a
runParser p user name = runIdentity . runParserT p user name
runP = runParser

parse :: Stream s Identity t => Parsec s () a -> SourceName -> s -> Either ParseError a
parse p = runParser p ()

parseTest :: (Stream s Identity t, Show a) => Parsec s () a -> s -> IO ()
parseTest p = either (putStrLn . ("parse error at " ++) . show) print . parse p ""

-- Choosing and failing

-- | The second is tried only if the first fails without taking input.
(<|>) :: ParsecT s u m a -> ParsecT s u m a -> ParsecT s u m a
p <|> q = ParsecT $ \s took broke stayed declined -> continue p s took broke stayed $ \problem ->
  continue q s took broke (hinting problem stayed) (declined . mergeError problem)

try :: ParsecT s u m a -> ParsecT s u m a
try p = ParsecT $ \s took _ stayed declined -> continue p s took declined stayed declined

lookAhead :: Stream s m t => ParsecT s u m a -> ParsecT s u m a
lookAhead p = ParsecT $ \s _ broke stayed declined ->
  let rewind x _ _ = stayed x s (silence s) in continue p s rewind broke rewind declined

parserZero :: ParsecT s u m a
parserZero = ParsecT $ \s _ _ _ declined -> declined (silence s)

complain :: Message -> ParsecT s u m a
complain message = ParsecT $ \s _ _ _ declined -> declined (newErrorMessage message (statePos s))

parserFail :: String -> ParsecT s u m a
parserFail = complain . Message

unexpected :: Stream s m t => String -> ParsecT s u m a
unexpected = complain . UnExpect

(<?>), label :: ParsecT s u m a -> String -> ParsecT s u m a
(<?>) = label
label p name = labels p [name]

labels :: ParsecT s u m a -> [String] -> ParsecT s u m a
labels p [] = labels p [""]
labels p (name : others) = ParsecT $ \s took broke stayed declined ->
  let stay x later hint = stayed x later (if errorIsUnknown hint then hint else renamed hint)
   in continue p s took broke stay (declined . renamed)
  where
    renamed problem = foldr (addErrorMessage . Expect) (setErrorMessage (Expect name) problem) others

-- Repeating

many :: ParsecT s u m a -> ParsecT s u m [a]
many p = reverse <$> manyAccum (:) p

skipMany :: ParsecT s u m a -> ParsecT s u m ()
skipMany p = () <$ manyAccum (\_ _ -> []) p

manyAccum :: (a -> [a] -> [a]) -> ParsecT s u m a -> ParsecT s u m [a]
manyAccum add p = ParsecT $ \start took broke stayed _ ->
  let go finish !done s = continue p s (\x later _ -> go took (add x done) later) broke endless (finish done s)
   in go stayed [] start
  where
    endless = errorWithoutStackTrace
      "Text.ParserCombinators.Parsec.Prim.many: combinator 'many' is applied to a parser that accepts an empty string."

-- Tokens

tokenPrim :: Stream s m t => (t -> String) -> (SourcePos -> t -> s -> SourcePos) -> (t -> Maybe a) -> ParsecT s u m a
tokenPrim describe advance test = ParsecT $ \(State input place user) took _ _ declined ->
  uncons input >>= \found -> case found of
    Nothing -> declined (newErrorMessage (SysUnExpect "") place)
    Just (next, rest) -> case test next of
      Nothing -> declined (newErrorMessage (SysUnExpect (describe next)) place)
      Just x -> let !later = State rest (advance place next rest) user in took x later (silence later)
{-# INLINE tokenPrim #-}

-- | It may change the user's state too.
tokenPrimEx
  :: Stream s m t
  => (t -> String) -> (SourcePos -> t -> s -> SourcePos) -> Maybe (SourcePos -> t -> s -> u -> u) -> (t -> Maybe a)
  -> ParsecT s u m a
tokenPrimEx describe advance Nothing test = tokenPrim describe advance test
tokenPrimEx describe advance (Just change) test = do
  place <- getPosition
  (this, x) <- tokenPrim describe advance (\next -> (next,) <$> test next)
  rest <- getInput
  x <$ modifyState (change place this rest)

token :: Stream s Identity t => (t -> String) -> (t -> SourcePos) -> (t -> Maybe a) -> Parsec s u a
token describe placeOf = tokenPrim describe (\_ this rest -> placeOf (maybe this fst (runIdentity (uncons rest))))

tokens :: (Stream s m t, Eq t) => ([t] -> String) -> (SourcePos -> [t] -> SourcePos) -> [t] -> ParsecT s u m [t]
tokens _ _ [] = return []
tokens describe advance wanted = ParsecT $ \(State input place user) took broke _ declined ->
  let go _ [] rest = let !later = State rest (advance place wanted) user in took wanted later (silence later)
      go reject (this : others) rest = uncons rest >>= \found -> case found of
        Just (next, after) | next == this -> go broke others after
        _ -> reject $ setErrorMessage (Expect (describe wanted)) $
          newErrorMessage (SysUnExpect (maybe "" (\(next, _) -> describe [next]) found)) place
   in go declined wanted input

-- The state

updateParserState :: (State s u -> State s u) -> ParsecT s u m (State s u)
updateParserState change = ParsecT $ \s _ _ stayed _ -> let later = change s in stayed later later (silence later)

getParserState :: Monad m => ParsecT s u m (State s u)
getParserState = updateParserState id

setParserState :: Monad m => State s u -> ParsecT s u m (State s u)
setParserState = updateParserState . const

getPosition :: Monad m => ParsecT s u m SourcePos
getPosition = statePos <$> getParserState

setPosition :: Monad m => SourcePos -> ParsecT s u m ()
setPosition place = () <$ updateParserState (\s -> s {statePos = place})

getInput :: Monad m => ParsecT s u m s
getInput = stateInput <$> getParserState

setInput :: Monad m => s -> ParsecT s u m ()
setInput input = () <$ updateParserState (\s -> s {stateInput = input})

getState :: Monad m => ParsecT s u m u
getState = stateUser <$> getParserState

putState, setState :: Monad m => u -> ParsecT s u m ()
putState = modifyState . const
setState = putState

modifyState, updateState :: Monad m => (u -> u) -> ParsecT s u m ()
modifyState change = () <$ updateParserState (\s -> s {stateUser = change (stateUser s)})
updateState = modifyState

-- A parser as a function to its outcome

data Consumed a = Consumed a | Empty !a
  deriving (Functor)

data Reply s u a = Ok a !(State s u) ParseError | Error ParseError
  deriving (Functor)

runParsecT :: Monad m => ParsecT s u m a -> State s u -> m (Consumed (m (Reply s u a)))
runParsecT p s = continue p s (accept Consumed) (reject Consumed) (accept Empty) (reject Empty)
  where
    accept kind x later = return . kind . return . Ok x later
    reject kind = return . kind . return . Error

mkPT :: Monad m => (State s u -> m (Consumed (m (Reply s u a)))) -> ParsecT s u m a
mkPT run = ParsecT $ \s took broke stayed declined -> run s >>= \outcome -> case outcome of
  Consumed reply -> reply >>= follow took broke
  Empty reply -> reply >>= follow stayed declined
  where
    follow accept _ (Ok x later hint) = accept x later hint
    follow _ reject (Error problem) = reject problem

instance MonadError e m => MonadError e (ParsecT s u m) where
  throwError = lift . throwError
  catchError p handler = mkPT (\s -> runParsecT p s `catchError` \e -> runParsecT (handler e) s)

unknownError :: State s u -> ParseError
unknownError = silence

parsecMap :: (a -> b) -> ParsecT s u m a -> ParsecT s u m b
parsecMap = fmap

parserReturn :: a -> ParsecT s u m a
parserReturn = pure

parserBind :: ParsecT s u m a -> (a -> ParsecT s u m b) -> ParsecT s u m b
parserBind = (>>=)

parserPlus :: ParsecT s u m a -> ParsecT s u m a -> ParsecT s u m a
parserPlus = (<|>)
