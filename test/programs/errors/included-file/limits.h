limit :: Int
limit = = 3
