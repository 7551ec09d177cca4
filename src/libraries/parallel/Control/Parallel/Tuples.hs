-- | The strategies of "Control.Parallel.Strategies" for tuples, with one for each field.
module Control.Parallel.Tuples where

import Control.Parallel.Eval

evalTuple2 :: Strategy a -> Strategy b -> Strategy (a, b)
evalTuple2 sa sb (a, b) = (,) <$> sa a <*> sb b

evalTuple3 :: Strategy a -> Strategy b -> Strategy c -> Strategy (a, b, c)
evalTuple3 sa sb sc (a, b, c) = (,,) <$> sa a <*> sb b <*> sc c

evalTuple4 :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy (a, b, c, d)
evalTuple4 sa sb sc sd (a, b, c, d) = (,,,) <$> sa a <*> sb b <*> sc c <*> sd d

evalTuple5 :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy e -> Strategy (a, b, c, d, e)
evalTuple5 sa sb sc sd se (a, b, c, d, e) = (,,,,) <$> sa a <*> sb b <*> sc c <*> sd d <*> se e

evalTuple6
  :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy e -> Strategy f
  -> Strategy (a, b, c, d, e, f)
evalTuple6 sa sb sc sd se sf (a, b, c, d, e, f) = (,,,,,) <$> sa a <*> sb b <*> sc c <*> sd d <*> se e <*> sf f

evalTuple7
  :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy e -> Strategy f -> Strategy g
  -> Strategy (a, b, c, d, e, f, g)
evalTuple7 sa sb sc sd se sf sg (a, b, c, d, e, f, g) =
  (,,,,,,) <$> sa a <*> sb b <*> sc c <*> sd d <*> se e <*> sf f <*> sg g

evalTuple8
  :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy e -> Strategy f -> Strategy g -> Strategy h
  -> Strategy (a, b, c, d, e, f, g, h)
evalTuple8 sa sb sc sd se sf sg sh (a, b, c, d, e, f, g, h) =
  (,,,,,,,) <$> sa a <*> sb b <*> sc c <*> sd d <*> se e <*> sf f <*> sg g <*> sh h

evalTuple9
  :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy e -> Strategy f -> Strategy g -> Strategy h -> Strategy i
  -> Strategy (a, b, c, d, e, f, g, h, i)
evalTuple9 sa sb sc sd se sf sg sh si (a, b, c, d, e, f, g, h, i) =
  (,,,,,,,,) <$> sa a <*> sb b <*> sc c <*> sd d <*> se e <*> sf f <*> sg g <*> sh h <*> si i

parTuple2 :: Strategy a -> Strategy b -> Strategy (a, b)
parTuple2 sa sb = evalTuple2 (rparWith sa) (rparWith sb)

parTuple3 :: Strategy a -> Strategy b -> Strategy c -> Strategy (a, b, c)
parTuple3 sa sb sc = evalTuple3 (rparWith sa) (rparWith sb) (rparWith sc)

parTuple4 :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy (a, b, c, d)
parTuple4 sa sb sc sd = evalTuple4 (rparWith sa) (rparWith sb) (rparWith sc) (rparWith sd)

parTuple5 :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy e -> Strategy (a, b, c, d, e)
parTuple5 sa sb sc sd se = evalTuple5 (rparWith sa) (rparWith sb) (rparWith sc) (rparWith sd) (rparWith se)

parTuple6
  :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy e -> Strategy f
  -> Strategy (a, b, c, d, e, f)
parTuple6 sa sb sc sd se sf =
  evalTuple6 (rparWith sa) (rparWith sb) (rparWith sc) (rparWith sd) (rparWith se) (rparWith sf)

parTuple7
  :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy e -> Strategy f -> Strategy g
  -> Strategy (a, b, c, d, e, f, g)
parTuple7 sa sb sc sd se sf sg =
  evalTuple7 (rparWith sa) (rparWith sb) (rparWith sc) (rparWith sd) (rparWith se) (rparWith sf) (rparWith sg)

parTuple8
  :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy e -> Strategy f -> Strategy g -> Strategy h
  -> Strategy (a, b, c, d, e, f, g, h)
parTuple8 sa sb sc sd se sf sg sh =
  evalTuple8 (rparWith sa) (rparWith sb) (rparWith sc) (rparWith sd) (rparWith se)
    (rparWith sf) (rparWith sg) (rparWith sh)

parTuple9
  :: Strategy a -> Strategy b -> Strategy c -> Strategy d -> Strategy e -> Strategy f -> Strategy g -> Strategy h -> Strategy i
  -> Strategy (a, b, c, d, e, f, g, h, i)
parTuple9 sa sb sc sd se sf sg sh si =
  evalTuple9 (rparWith sa) (rparWith sb) (rparWith sc) (rparWith sd) (rparWith se)
    (rparWith sf) (rparWith sg) (rparWith sh) (rparWith si)
