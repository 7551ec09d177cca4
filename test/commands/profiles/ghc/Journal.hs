-- Keeps every entry while it does some busy work, so that heap profiles have samples.
import Data.List (foldl')

(</>) :: String -> String -> String
folder </> name = folder ++ "/" ++ name

describeEntry :: Int -> String
describeEntry number = "entries" </> show number

collectEntries :: Int -> [String]
collectEntries count = map (\number -> describeEntry number) [1 .. count]

work :: Int -> Int
work limit = foldl' (+) 0 [1 .. limit]

main :: IO ()
main = do
  let entries = collectEntries 5000
  print (sum (map length entries))
  print (work 1500000)
  print (length entries)
