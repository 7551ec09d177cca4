# MC_GOOGLETEST
# Sets GTEST_CFLAGS and GTEST_LIBS, if it is there.
AC_DEFUN([MC_GOOGLETEST], [
PKG_CHECK_MODULES([GTEST], [gtest_main gmock], [],
    [AC_MSG_NOTICE([only `make check' needs GoogleTest (Debian packages libgtest-dev and libgmock-dev)])])
])
