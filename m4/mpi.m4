# MC_MPI
# Sets MPI_CFLAGS, MPI_LIBS, MPIEXEC and the conditional LOAD_MPI. Only MPI's C interface is used.
AC_DEFUN([MC_MPI], [
AC_ARG_WITH([mpi],
    [AS_HELP_STRING([--with-mpi=MODULE],
        [pkg-config module of the MPI to use, such as ompi-c (default: mpich); or set MPI_CFLAGS and MPI_LIBS])],
    [], [with_mpi=mpich])
PKG_CHECK_MODULES([MPI], [$with_mpi], [], [
    AS_IF([test "$with_mpi" = mpich],
        [MC_MISSING([MPICH], [libmpich-dev])],
        [AC_MSG_ERROR([pkg-config does not know the MPI module '$with_mpi'; add its folder to PKG_CONFIG_PATH])])])
MPI_CFLAGS="$MPI_CFLAGS -DMPICH_SKIP_MPICXX -DOMPI_SKIP_MPICXX"

AC_ARG_ENABLE([mpi-loading],
    [AS_HELP_STRING([--enable-mpi-loading], [link no MPI, and load any that has MPICH's ABI when a job needs one])])
AS_IF([test "$enable_mpi_loading" = yes && test "$with_mpi" != mpich],
    [AC_MSG_ERROR([--enable-mpi-loading needs MPICH's headers, not those of '$with_mpi'])])
AM_CONDITIONAL([LOAD_MPI], [test "$enable_mpi_loading" = yes])

# Where several MPIs are installed, Debian's plain mpiexec may belong to another one.
AC_ARG_VAR([MPIEXEC], [the launcher that belongs to the chosen MPI, for the tests])
AS_IF([test "$with_mpi" = mpich], [AC_PATH_PROGS([MPIEXEC], [mpiexec.mpich])])
AC_PATH_PROGS([MPIEXEC], [mpiexec], [mpiexec])
])
