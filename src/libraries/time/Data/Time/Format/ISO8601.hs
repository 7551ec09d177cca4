{-# LANGUAGE ScopedTypeVariables #-}
-- | The usual form of each type in ISO 8601.
module Data.Time.Format.ISO8601 (ISO8601, iso8601Show, iso8601ParseM) where

import Data.Functor.Const (Const (..))
import Data.Time

class (FormatTime t, ParseTime t) => ISO8601 t where
  format :: Const String t

instance ISO8601 Day where format = Const "%0Y-%m-%d"
instance ISO8601 TimeOfDay where format = Const "%T%Q"
instance ISO8601 TimeZone where format = Const "%Ez"
instance ISO8601 LocalTime where format = Const "%0Y-%m-%dT%T%Q"
instance ISO8601 ZonedTime where format = Const "%0Y-%m-%dT%T%Q%Ez"
instance ISO8601 UTCTime where format = Const "%0Y-%m-%dT%T%QZ"

iso8601Show :: forall t. ISO8601 t => t -> String
iso8601Show = formatTime defaultTimeLocale (getConst (format :: Const String t))

iso8601ParseM :: forall m t. (MonadFail m, ISO8601 t) => String -> m t
iso8601ParseM = parseTimeM False defaultTimeLocale (getConst (format :: Const String t))
