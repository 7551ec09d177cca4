{-# LANGUAGE CPP #-}
-- | The system and the compiler that a program is to take itself to be on, as in a .cabal file's conditions.
module System.Info (os, arch, compilerName, compilerVersion, fullCompilerVersion) where

import Data.Version (Version, makeVersion)

os, arch, compilerName :: String
os = "linux"
#ifdef aarch64_HOST_ARCH
arch = "aarch64"
#else
arch = "x86_64"
#endif
compilerName = "ghc"

compilerVersion, fullCompilerVersion :: Version
compilerVersion = makeVersion [9, 0]
fullCompilerVersion = makeVersion [9, 0, 2]
