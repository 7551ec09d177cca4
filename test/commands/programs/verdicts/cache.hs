-- A cache that is never evicted.
-- finding: The IORef that main HERE made only grows.* made by render
import Data.IORef
import Control.Monad
import qualified Data.Map.Strict as M
import qualified Data.Text as T
render :: Int -> T.Text
render i = T.pack (concatMap show [i .. i + 50])
fetch :: IORef (M.Map Int T.Text) -> Int -> IO T.Text
fetch cache k = do
  m <- readIORef cache
  case M.lookup k m of
    Just page -> return page
    Nothing -> let page = render k in modifyIORef' cache (M.insert k page) >> return page
main = do
  cache <- newIORef M.empty  -- here
  foldM (\n k -> fetch cache k >>= \p -> return $! n + T.length p) 0 [1 .. 26000] >>= print
