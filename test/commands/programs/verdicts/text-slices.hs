-- Short titles that are slices of long pages.
-- finding: Small slices that title HERE .* made by page .*Data.Text.copy
import qualified Data.Text as T
import Control.Monad
page :: Int -> T.Text
page i = T.pack (show i) <> T.replicate 5000 (T.pack " word")
title :: T.Text -> T.Text
title = T.take 8  -- here
main = do
  titles <- forM [1 .. 100] $ \i -> return $! title (page i)
  print (sum (map T.length titles))
