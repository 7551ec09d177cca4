# MC_BACKTRACE
# Finds every back end of src/mpl/unwinder that can be built, since the tests cover them all, and chooses one for the
# product. Sets the conditionals HAVE_* and USE_*, and BACKTRACE_LIBS for the chosen one.
AC_DEFUN([MC_BACKTRACE], [
AC_ARG_WITH([backtrace],
    [AS_HELP_STRING([--with-backtrace=NAME],
        [libbacktrace, libunwind, glibc or none (default: the first of these that is installed)])],
    [], [with_backtrace=yes])

MC_FIND_LIBBACKTRACE
PKG_CHECK_MODULES([LIBUNWIND], [libunwind], [mc_have_libunwind=yes], [mc_have_libunwind=no])
AC_CHECK_FUNC([backtrace], [mc_have_glibc=yes], [mc_have_glibc=no])

AS_CASE([$with_backtrace],
    [no], [with_backtrace=none],
    [yes], [AS_IF([test $mc_have_libbacktrace = yes], [with_backtrace=libbacktrace],
                  [test $mc_have_libunwind = yes], [with_backtrace=libunwind],
                  [test $mc_have_glibc = yes], [with_backtrace=glibc],
                  [with_backtrace=none])])

# libunwind reads the symbol table itself; glibc can name only the functions that a program exports. libgcc comes before
# libunwind so that it still throws the exceptions: only it is told of the JIT's code.
AS_CASE([$with_backtrace],
    [libbacktrace], [BACKTRACE_LIBS=-lbacktrace
        AS_IF([test $mc_have_libbacktrace = no], [MC_MISSING([libbacktrace], [gcc])])],
    [libunwind], [BACKTRACE_LIBS="-lgcc_s $LIBUNWIND_LIBS"
        AS_IF([test $mc_have_libunwind = no], [MC_MISSING([libunwind], [libunwind-dev])])],
    [glibc], [BACKTRACE_LIBS=-rdynamic
        AS_IF([test $mc_have_glibc = no], [MC_MISSING([glibc's backtrace], [libc6-dev])])],
    [none], [],
    [AC_MSG_ERROR([--with-backtrace takes libbacktrace, libunwind, glibc or none, not '$with_backtrace'])])
AC_SUBST([BACKTRACE_LIBS])
AC_MSG_NOTICE([backtraces come from: $with_backtrace])

AM_CONDITIONAL([HAVE_LIBBACKTRACE], [test $mc_have_libbacktrace = yes])
AM_CONDITIONAL([HAVE_LIBUNWIND], [test $mc_have_libunwind = yes])
AM_CONDITIONAL([HAVE_GLIBC_BACKTRACE], [test $mc_have_glibc = yes])
AM_CONDITIONAL([USE_LIBBACKTRACE], [test $with_backtrace = libbacktrace])
AM_CONDITIONAL([USE_LIBUNWIND], [test $with_backtrace = libunwind])
AM_CONDITIONAL([USE_GLIBC_BACKTRACE], [test $with_backtrace = glibc])
AM_CONDITIONAL([USE_NO_BACKTRACE], [test $with_backtrace = none])
])

# MC_FIND_LIBBACKTRACE
# Sets mc_have_libbacktrace and LIBBACKTRACE_CFLAGS. The library comes with gcc, which keeps the header in a folder
# that other compilers do not search.
AC_DEFUN([MC_FIND_LIBBACKTRACE], [
AC_MSG_CHECKING([for libbacktrace])
mc_have_libbacktrace=no
mc_saved_flags=$CPPFLAGS
mc_saved_libs=$LIBS
LIBS="-lbacktrace $LIBS"
for mc_flags in "" "-idirafter $(gcc -print-file-name=include 2>/dev/null)"; do
    CPPFLAGS="$mc_saved_flags $mc_flags"
    AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <backtrace.h>]], [[backtrace_create_state(0, 1, 0, 0);]])],
        [mc_have_libbacktrace=yes; LIBBACKTRACE_CFLAGS=$mc_flags; break])
done
CPPFLAGS=$mc_saved_flags
LIBS=$mc_saved_libs
AC_SUBST([LIBBACKTRACE_CFLAGS])
AC_MSG_RESULT([$mc_have_libbacktrace])
])
