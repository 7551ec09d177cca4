-- Short keys that are slices of large buffers.
-- finding: Small slices that keyOf HERE takes keep at least .* made by fetch .*Data.ByteString.copy
import qualified Data.ByteString.Char8 as B
import qualified Data.Map.Strict as M
import Control.Monad
fetch :: Int -> IO B.ByteString
fetch i = return $! B.append (B.pack (show i ++ " ")) (B.replicate 100000 'x')
keyOf :: B.ByteString -> B.ByteString
keyOf = B.takeWhile (/= ' ')  -- here
main = do
  m <- foldM (\m i -> do { b <- fetch i; return $! M.insert (keyOf b) i m }) M.empty [1..200]
  print (M.size m, sum (map B.length (M.keys m)))
