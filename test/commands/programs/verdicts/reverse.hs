-- So does reverse.
main = print (sum (reverse [1 .. 400000 :: Int]))
