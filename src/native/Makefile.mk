include src/native/monitor/Makefile.mk

## The two shared objects of `exec`. They go into other people's programs, so they are never built with a sanitizer,
## and the preloaded one needs nothing but the C library.
nativedir = $(exec_prefix)/lib/mpicensus
native_PROGRAMS = libmpicensus-relay.so

## It is installed as data, so that `make install-strip` leaves it the symbols that name MPI's calls in a stack.
noinst_PROGRAMS += libmpicensus-preload.so
native_DATA = libmpicensus-preload.so

## `mpicensus --include-dir` finds these in a build tree too.
include_HEADERS = src/native/include/mpicensus.h src/native/include/mpicensus.f90
noinst_SCRIPTS = include/mpicensus.h include/mpicensus.f90
include/mpicensus.%: src/native/include/mpicensus.%
	$(AM_V_GEN)$(MKDIR_P) include && cp -f $< $@
CLEANFILES += include/mpicensus.h include/mpicensus.f90

native_flags = -std=c++20 -pthread $(WARNING_FLAGS) -fPIC -fvisibility=hidden
native_link_flags = -shared -Wl,-z,defs -Wl,-z,now -Wl,--as-needed -Wl,--exclude-libs,ALL \
    -Wl,--version-script=$(srcdir)/src/native/preload/exports.map

## The checked longjmp would refuse to leave a signal stack that is disarmed.
libmpicensus_preload_so_CXXFLAGS = $(native_flags) -fno-exceptions -fno-rtti -fno-builtin-malloc -fno-builtin-free \
    -fasynchronous-unwind-tables -fno-plt -U_FORTIFY_SOURCE
libmpicensus_preload_so_LDFLAGS = $(native_link_flags) -static-libgcc -static-libstdc++
libmpicensus_preload_so_SOURCES =
libmpicensus_preload_so_SOURCES += src/native/preload/hooks/allocators.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/hooks/annotations.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/hooks/environment.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/hooks/exceptions.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/hooks/exec.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/hooks/ghc.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/hooks/malloc.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/hooks/mmap.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/hooks/process.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/hooks/python.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/hooks/python_allocator.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/hooks/python_exceptions.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/hooks/signals.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/hooks/start.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/loader/loaded_module.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/loader/next.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/loader/redirect.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/signal_safe/connection.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/signal_safe/crash_record.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/signal_safe/handlers.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/signal_safe/signal_stack.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/tracker/frame_rule.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/tracker/mappings.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/tracker/modules.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/tracker/pool_table.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/tracker/recording.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/tracker/resident.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/tracker/scans.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/tracker/shared_tables.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/tracker/threads.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/tracker/tracker.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/tracker/unwinder.cpp
include src/native/preload/cpu/Makefile.mk
include src/native/preload/mpi/Makefile.mk
include src/native/preload/objects/Makefile.mk
include src/native/preload/python/Makefile.mk

libmpicensus_relay_so_CXXFLAGS = $(native_flags)
libmpicensus_relay_so_LDFLAGS = $(native_link_flags)
libmpicensus_relay_so_SOURCES = src/native/relay/relay.cpp
libmpicensus_relay_so_LDADD = src/census/reduce/mpi_collectives.$(OBJEXT) $(mpi_link)
if LOAD_MPI
libmpicensus_relay_so_SOURCES += src/census/mpi_library/forwarding.cpp
## The program may have an older C++ library than ours.
libmpicensus_relay_so_LDFLAGS += -static-libgcc -static-libstdc++
endif
src/census/reduce/mpi_collectives.$(OBJEXT): CXXFLAGS += -fPIC -fvisibility=hidden -fno-sanitize=all
