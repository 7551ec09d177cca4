## One non-recursive build. Each folder's Makefile.mk lists its sources; this file says what is made of them.

dependency_flags = $(MPI_CFLAGS) $(HWLOC_CFLAGS) $(GMP_CFLAGS) $(FFI_CFLAGS) $(ZSTD_CFLAGS) $(FMT_CFLAGS) \
    $(UTF8PROC_CFLAGS) $(CLI11_CFLAGS) $(JSON_CFLAGS) $(ZLIB_CFLAGS) $(GTEST_CFLAGS) $(LIBBACKTRACE_CFLAGS) \
    $(LIBUNWIND_CFLAGS) $(LIBDW_CFLAGS)
AM_CPPFLAGS = -I$(srcdir)/src $(dependency_flags)
AM_CFLAGS = $(WARNING_FLAGS) $(SANITIZER_FLAGS)
AM_CXXFLAGS = -std=c++20 -pthread $(WARNING_FLAGS) $(SANITIZER_FLAGS)

pkglib_LIBRARIES = libmpl.a
noinst_LIBRARIES = libcensus.a libsupervisor.a libmonitor.a libbytecode.a libcompiler.a librts.a libimport.a libreport.a libtools.a
libmpl_a_SOURCES =
libcensus_a_SOURCES =
libsupervisor_a_SOURCES =
libbytecode_a_SOURCES =
libcompiler_a_SOURCES =
librts_a_SOURCES =
libmonitor_a_SOURCES =
libimport_a_SOURCES =
libreport_a_SOURCES =
libtools_a_SOURCES =
haskell_library_sources =

## What a program must link in order to use each layer. A layer names only the layers that it may use.
if !LOAD_MPI
mpi_link = $(MPI_LIBS)
endif
mpl_link = libmpl.a $(BACKTRACE_LIBS) $(HWLOC_LIBS) $(LIBDW_LIBS)
census_link = libcensus.a $(mpl_link) $(mpi_link) $(LIBDW_LIBS) $(BOOST_LIBS) $(ZSTD_LIBS) $(UTF8PROC_LIBS) $(FMT_LIBS)
supervisor_link = libsupervisor.a $(census_link)
bytecode_link = libbytecode.a $(ZSTD_LIBS) $(FMT_LIBS)
compiler_link = libcompiler.a $(bytecode_link) $(GMP_LIBS) $(UTF8PROC_LIBS)
rts_link = librts.a $(bytecode_link) $(supervisor_link) $(GMP_LIBS) $(FFI_LIBS) $(ASMJIT_LIBS)
import_link = libimport.a $(census_link)
report_link = libreport.a libpage.a $(census_link) $(ZLIB_LIBS)
tools_link = libtools.a libimport.a libmonitor.a librts.a libsupervisor.a $(compiler_link) $(report_link) \
    $(FFI_LIBS) $(ASMJIT_LIBS)

bin_PROGRAMS = mpicensus
mpicensus_SOURCES = src/tools/main.cpp
mpicensus_LDADD = $(tools_link)
mpicensus_LDFLAGS = $(AM_LDFLAGS) -Wl,--dynamic-list=$(srcdir)/src/rts/foreign/exports.list

noinst_PROGRAMS = compile-library
compile_library_SOURCES = src/compiler/driver/compile_library.cpp
compile_library_LDADD = $(compiler_link)

pkgdata_DATA = library.image
library.image: compile-library$(EXEEXT) $(haskell_library_sources) $(haskell_library_includes)
	$(AM_V_GEN)$(EMULATOR) ./compile-library$(EXEEXT) $@ $(addprefix $(srcdir)/,$(haskell_library_sources))

CLEANFILES = library.image
.DELETE_ON_ERROR:

## How the scripts of maint learn what configure found.
print-%:
	@echo '$($*)'

include src/mpl/Makefile.mk
include src/census/Makefile.mk
include src/supervisor/Makefile.mk
include src/bytecode/Makefile.mk
include src/compiler/Makefile.mk
include src/rts/Makefile.mk
include src/libraries/Makefile.mk
include src/native/Makefile.mk
include src/import/Makefile.mk
include src/report/Makefile.mk
include src/tools/Makefile.mk
include test/Makefile.mk
include bench/census/Makefile.mk
include maint/install.mk
