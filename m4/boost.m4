# MC_BOOST_SERIALIZATION
# Sets BOOST_LIBS. Boost has no pkg-config module.
AC_DEFUN([MC_BOOST_SERIALIZATION], [
AC_CHECK_LIB([boost_serialization], [main],
    [BOOST_LIBS=-lboost_serialization],
    [MC_MISSING([Boost.Serialization], [libboost-serialization-dev])])
AC_SUBST([BOOST_LIBS])
])
