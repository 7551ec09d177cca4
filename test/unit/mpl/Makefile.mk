unit_mpl_SOURCES += test/unit/mpl/channel_test.cpp
unit_mpl_SOURCES += test/unit/mpl/elf_file_test.cpp
unit_mpl_SOURCES += test/unit/mpl/launcher_test.cpp
unit_mpl_SOURCES += test/unit/mpl/macro_names_test.cpp
unit_mpl_SOURCES += test/unit/mpl/mpl_test.cpp
unit_mpl_SOURCES += test/unit/mpl/out_of_memory_test.cpp
unit_mpl_SOURCES += test/unit/mpl/proc_files_test.cpp

## One probe for each back end that this machine can build, for test/commands/backtrace_test.py. A probe's own back end
## comes before libmpl.a, so the linker leaves the archive's out.
probe_sources = test/unit/mpl/probe/probe.cpp test/unit/mpl/probe/c_caller.c
probe_link = libmpl.a $(MPI_LIBS)
test/unit/mpl/probe/%.o: CXXFLAGS += -g1
test/unit/mpl/probe/%.o: CFLAGS += -O0 -g1

check_PROGRAMS += probe-none
probe_none_SOURCES = $(probe_sources) src/mpl/unwinder/none.cpp
probe_none_LDADD = $(probe_link)

if HAVE_LIBBACKTRACE
check_PROGRAMS += probe-libbacktrace
probe_libbacktrace_SOURCES = $(probe_sources) src/mpl/unwinder/libbacktrace.cpp
probe_libbacktrace_LDADD = $(probe_link) -lbacktrace
endif

if HAVE_LIBUNWIND
check_PROGRAMS += probe-libunwind
probe_libunwind_SOURCES = $(probe_sources) src/mpl/unwinder/libunwind.cpp
probe_libunwind_LDADD = $(probe_link) $(LIBUNWIND_LIBS)
endif

if HAVE_GLIBC_BACKTRACE
check_PROGRAMS += probe-glibc
probe_glibc_SOURCES = $(probe_sources) src/mpl/unwinder/glibc.cpp
probe_glibc_LDADD = $(probe_link)
probe_glibc_LDFLAGS = -rdynamic
endif
