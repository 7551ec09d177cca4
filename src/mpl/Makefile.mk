mplincludedir = $(includedir)/mpl
mplinclude_HEADERS = src/mpl/backtrace.h

libmpl_a_SOURCES += src/mpl/ancestry.cpp
libmpl_a_SOURCES += src/mpl/assert.cpp
libmpl_a_SOURCES += src/mpl/backtrace.cpp
libmpl_a_SOURCES += src/mpl/channel.cpp
libmpl_a_SOURCES += src/mpl/clock.cpp
libmpl_a_SOURCES += src/mpl/control_groups.cpp
libmpl_a_SOURCES += src/mpl/elf_file.cpp
libmpl_a_SOURCES += src/mpl/job.cpp
libmpl_a_SOURCES += src/mpl/launcher.cpp
libmpl_a_SOURCES += src/mpl/macro_names.cpp
libmpl_a_SOURCES += src/mpl/memory_limit.cpp
libmpl_a_SOURCES += src/mpl/modules.cpp
libmpl_a_SOURCES += src/mpl/out_of_memory.cpp
libmpl_a_SOURCES += src/mpl/proc_files.cpp
libmpl_a_SOURCES += src/mpl/process.cpp
libmpl_a_SOURCES += src/mpl/recursion.cpp
libmpl_a_SOURCES += src/mpl/resident_memory.cpp
libmpl_a_SOURCES += src/mpl/sleeping_stacks.cpp
libmpl_a_SOURCES += src/mpl/standard_error.cpp
libmpl_a_SOURCES += src/mpl/topology.cpp

if USE_LIBBACKTRACE
libmpl_a_SOURCES += src/mpl/unwinder/libbacktrace.cpp
endif
if USE_LIBUNWIND
libmpl_a_SOURCES += src/mpl/unwinder/libunwind.cpp
endif
if USE_GLIBC_BACKTRACE
libmpl_a_SOURCES += src/mpl/unwinder/glibc.cpp
endif
if USE_NO_BACKTRACE
libmpl_a_SOURCES += src/mpl/unwinder/none.cpp
endif
