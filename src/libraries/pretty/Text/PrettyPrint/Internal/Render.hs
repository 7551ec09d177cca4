{-# LANGUAGE BangPatterns #-}

-- | Turning a document into text, in one of four modes.
module Text.PrettyPrint.Internal.Render
  (Style (..), Mode (..), style, render, renderStyle, fullRender, txtPrinter) where

import Text.PrettyPrint.Internal.Doc (Doc, TextDetails (..))
import Text.PrettyPrint.Internal.Layout

data Style = Style { mode :: Mode, lineLength :: Int, ribbonsPerLine :: Float }
  deriving (Eq, Show)

data Mode
  = PageMode
  | ZigZagMode   -- ^ Text that drifts off the page is moved back, after a line of slashes.
  | LeftMode     -- ^ No indentation, and no limit to a line.
  | OneLineMode  -- ^ A space for each break.
  deriving (Eq, Show)

style :: Style
style = Style { mode = PageMode, lineLength = 100, ribbonsPerLine = 1.5 }

render :: Doc -> String
render = renderStyle style

renderStyle :: Style -> Doc -> String
renderStyle (Style how width ribbons) = fullRender how width ribbons txtPrinter ""

txtPrinter :: TextDetails -> String -> String
txtPrinter (Chr c) rest = c : rest
txtPrinter (Str string) rest = string ++ rest
txtPrinter (PStr string) rest = string ++ rest

fullRender :: Mode -> Int -> Float -> (TextDetails -> a -> a) -> a -> Doc -> a
fullRender how width ribbons write end doc = go 0 (layOut policy doc)
  where
    ribbon = round (fromIntegral width / ribbons)
    deepest = width - ribbon
    step = deepest `quot` 2

    policy = case how of
      PageMode -> Within width ribbon
      ZigZagMode -> Within maxBound ribbon
      LeftMode -> FewestBreaks
      OneLineMode -> MostBreaks

    go !_ End = end
    go drift (Emit _ details rest) = write details (go drift rest)
    go drift (Break rest) = write (Chr (if how == OneLineMode then ' ' else '\n')) (go drift rest)
    go drift (Indent columns rest) = case how of
      PageMode -> indented drift
      ZigZagMode
        | columns + drift >= deepest -> marked '/' (indented (drift - step))
        | columns + drift < 0 -> marked '\\' (indented (drift + step))
        | otherwise -> indented drift
      _ -> go drift rest
      where
        indented moved = write (Str (replicate (columns + moved) ' ')) (go moved rest)
        marked slash = write (Chr '\n') . write (Str (replicate step slash)) . write (Chr '\n')
    go _ Impossible = errorWithoutStackTrace "Text.PrettyPrint: an impossible layout was chosen"
