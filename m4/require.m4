# Missing dependencies are collected and reported together, so that one install command mends them all.

# MC_MISSING(WHAT, DEBIAN-PACKAGE)
AC_DEFUN([MC_MISSING], [
mc_missing_report="$mc_missing_report
  $1 (Debian package $2)"
mc_missing_packages="$mc_missing_packages $2"
])

# MC_REQUIRE_MODULE(PREFIX, PKG-CONFIG-MODULE, DEBIAN-PACKAGE)
# Sets PREFIX_CFLAGS and PREFIX_LIBS.
AC_DEFUN([MC_REQUIRE_MODULE], [PKG_CHECK_MODULES([$1], [$2], [], [MC_MISSING([$2], [$3])])])

# MC_REPORT_MISSING
AC_DEFUN([MC_REPORT_MISSING], [
AS_IF([test -n "$mc_missing_packages"], [AC_MSG_ERROR([these are missing:$mc_missing_report
On Debian or Ubuntu: sudo apt-get install$mc_missing_packages])])
])
