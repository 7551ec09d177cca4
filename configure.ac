AC_PREREQ([2.69])
AC_INIT([mpicensus], [0.1.0])
AC_CONFIG_SRCDIR([src/mpl/backtrace.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-pax -Wall -Wno-portability])
AM_SILENT_RULES([yes])

MC_DEFAULT_FLAGS
AC_PROG_CC
AC_PROG_CXX
AM_PROG_AR
AC_PROG_RANLIB
AC_LANG([C++])
MC_REQUIRE_CXX20
MC_WERROR
MC_SANITIZERS
MC_COMBINED_SOURCES
MC_C_LIBRARY

PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [MC_MISSING([pkg-config], [pkgconf])])
MC_MPI
MC_REQUIRE_MODULE([HWLOC], [hwloc >= 2.0], [libhwloc-dev])
MC_REQUIRE_MODULE([LIBDW], [libdw], [libdw-dev])
MC_REQUIRE_MODULE([GMP], [gmp], [libgmp-dev])
MC_REQUIRE_MODULE([FFI], [libffi], [libffi-dev])
MC_REQUIRE_MODULE([ZSTD], [libzstd], [libzstd-dev])
MC_REQUIRE_MODULE([ZLIB], [zlib], [zlib1g-dev])
MC_REQUIRE_MODULE([FMT], [fmt >= 8], [libfmt-dev])
MC_REQUIRE_MODULE([UTF8PROC], [libutf8proc], [libutf8proc-dev])
MC_REQUIRE_MODULE([CLI11], [CLI11], [libcli11-dev])
MC_REQUIRE_MODULE([JSON], [nlohmann_json], [nlohmann-json3-dev])
MC_GOOGLETEST
MC_BOOST_SERIALIZATION
MC_BACKTRACE
MC_JIT
AC_CHECK_PROGS([PYTHON], [python3], [python3])
AC_ARG_VAR([EMULATOR], [in a cross build, the command that runs its programs])
MC_REPORT_MISSING

AC_CONFIG_HEADERS([config.h])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
