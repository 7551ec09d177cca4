include src/native/monitor/Makefile.mk

## The two shared objects of `exec`. They go into other people's programs, so they are never built with a sanitizer,
## and the preloaded one needs nothing but the C library.
nativedir = $(exec_prefix)/lib/mpicensus
native_PROGRAMS = libmpicensus-preload.so libmpicensus-relay.so
native_flags = -std=c++20 -pthread $(WARNING_FLAGS) -fPIC -fvisibility=hidden
native_link_flags = -shared -Wl,-z,defs -Wl,-z,now -Wl,--as-needed -Wl,--exclude-libs,ALL \
    -Wl,--version-script=$(srcdir)/src/native/preload/exports.map

libmpicensus_preload_so_CXXFLAGS = $(native_flags) -fno-exceptions -fno-rtti -fno-builtin-malloc -fno-builtin-free \
    -fasynchronous-unwind-tables -fno-plt
libmpicensus_preload_so_LDFLAGS = $(native_link_flags) -static-libgcc -static-libstdc++
libmpicensus_preload_so_SOURCES =
libmpicensus_preload_so_SOURCES += src/native/preload/tracker/tracker.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/tracker/frame_rule.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/tracker/modules.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/tracker/scans.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/tracker/recording.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/tracker/threads.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/tracker/unwinder.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/hooks/exceptions.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/hooks/malloc.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/hooks/mmap.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/hooks/mpi.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/hooks/new.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/hooks/next.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/hooks/process.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/hooks/signals.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/signal_safe/handlers.cpp

libmpicensus_relay_so_CXXFLAGS = $(native_flags)
libmpicensus_relay_so_LDFLAGS = $(native_link_flags)
libmpicensus_relay_so_SOURCES = src/native/relay/relay.cpp
libmpicensus_relay_so_LDADD = src/census/reduce/mpi_collectives.$(OBJEXT) $(MPI_LIBS)
src/census/reduce/mpi_collectives.$(OBJEXT): CXXFLAGS += -fPIC -fvisibility=hidden -fno-sanitize=all
