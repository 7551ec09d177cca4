A module with Bird tracks and tabs.

> module Tracks where

> tracks = a + b where
>	a = 1

Prose may interrupt a block.

>       b = 2
