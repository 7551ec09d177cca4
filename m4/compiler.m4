# MC_DEFAULT_FLAGS
# -g1 gives backtraces their lines and inlined frames at a fraction of the cost of -g.
AC_DEFUN([MC_DEFAULT_FLAGS], [
: "${CXXFLAGS=-O2 -g1}"
: "${CFLAGS=-O2 -g1}"
: "${ARFLAGS=cr}"
AC_SUBST([ARFLAGS])
])

# MC_REQUIRE_CXX20
AC_DEFUN([MC_REQUIRE_CXX20], [
AC_MSG_CHECKING([whether $CXX compiles C++20])
mc_saved_flags=$CXXFLAGS
CXXFLAGS="-std=c++20 $CXXFLAGS"
AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[#include <concepts>]], [[static_assert(std::integral<int>);]])],
    [AC_MSG_RESULT([yes])],
    [AC_MSG_RESULT([no])
     AC_MSG_ERROR([a C++20 compiler is needed: g++ 12, clang 14 or later (Debian package g++)])])
CXXFLAGS=$mc_saved_flags
])

# MC_WERROR
# Sets WARNING_FLAGS. A missed case is always an error, as the closure and opcode tables rely on that.
# gcc 12 warns falsely of overlapping copies inside std::string (its bug 105329). A newer clang warns of each loop
# that it was asked to unroll and did not.
AC_DEFUN([MC_WERROR], [
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat every compiler warning as an error])])
WARNING_FLAGS="-Wall -Wextra -Werror=switch"
AS_IF([$CXX -Werror -Wno-restrict -E -x c++ /dev/null >/dev/null 2>&1], [WARNING_FLAGS="$WARNING_FLAGS -Wno-restrict"])
AS_IF([$CXX -Werror -Wpass-failed -E -x c++ /dev/null >/dev/null 2>&1], [WARNING_FLAGS="$WARNING_FLAGS -Wno-pass-failed"])
AS_IF([test "$enable_werror" = yes], [WARNING_FLAGS="$WARNING_FLAGS -Werror"])
AC_SUBST([WARNING_FLAGS])
])

# MC_SANITIZERS
# Sets SANITIZER_FLAGS, for compiling and for linking.
AC_DEFUN([MC_SANITIZERS], [
AC_ARG_ENABLE([sanitizers],
    [AS_HELP_STRING([--enable-sanitizers], [build with AddressSanitizer and UndefinedBehaviorSanitizer])])
AS_IF([test "$enable_sanitizers" = yes],
    [SANITIZER_FLAGS="-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer"])
AC_SUBST([SANITIZER_FLAGS])
])

# MC_COMBINED_SOURCES
# make reads a GNUmakefile in preference to the Makefile.
# Sets COMBINED_FLAGS: gcc takes an included source for a header, where a type with internal linkage would be a mistake.
AC_DEFUN([MC_COMBINED_SOURCES], [
AC_ARG_ENABLE([combined-sources],
    [AS_HELP_STRING([--enable-combined-sources], [compile each folder as one unit: a quicker build from scratch])])
AS_IF([test "$enable_combined_sources" = yes], [AC_CONFIG_LINKS([GNUmakefile:maint/combined.mk])], [rm -f GNUmakefile])
AS_IF([$CXX -Werror -Wno-subobject-linkage -E -x c++ /dev/null >/dev/null 2>&1], [COMBINED_FLAGS=-Wno-subobject-linkage])
AC_SUBST([COMBINED_FLAGS])
])
