# MC_C_LIBRARY
# Before glibc 2.34, dlopen and the timers have libraries of their own, which this adds to LIBS.
AC_DEFUN([MC_C_LIBRARY], [
AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[#include <features.h>]], [[static_assert(__GLIBC_PREREQ(2, 28), "");]])],
    [], [AC_MSG_ERROR([glibc 2.28 or later is needed])])
AC_SEARCH_LIBS([dladdr], [dl])
AC_SEARCH_LIBS([timer_create], [rt])
])
