"""Random Haskell programs that are well typed, never fail, and end."""
