Literate source goes through the preprocessor once its prose is gone, so this /* opens no comment.

\begin{code}
{-# OPTIONS_GHC -cpp -DGREETING #-}
module Main where

import Tracks

#include "include/limits.h"
\end{code}

#if __GLASGOW_HASKELL__ >= 800 && defined(GREETING)
\begin{code}
main = print (included, TWICE(LIMIT), tracks)
\end{code}
#else
\begin{code}
main = this is never parsed )
\end{code}
#endif
