-- Handles and files, through their encoding as a String goes.

hGetLine :: Handle -> IO Text
hGetLine handle = pack <$!> IO.hGetLine handle

hPutStr, hPutStrLn :: Handle -> Text -> IO ()
hPutStr handle = IO.hPutStr handle . unpack
hPutStrLn handle = IO.hPutStrLn handle . unpack

getContents, getLine :: IO Text
getContents = hGetContents IO.stdin
getLine = hGetLine IO.stdin

putStr, putStrLn :: Text -> IO ()
putStr = hPutStr IO.stdout
putStrLn = hPutStrLn IO.stdout

interact :: (Text -> Text) -> IO ()
interact respond = getContents >>= putStr . respond

readFile :: FilePath -> IO Text
readFile path = IO.openFile path IO.ReadMode >>= hGetContents

writeFile, appendFile :: FilePath -> Text -> IO ()
writeFile path = IO.writeFile path . unpack
appendFile path = IO.appendFile path . unpack
