libmpicensus_preload_so_SOURCES += src/native/preload/python/frames.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/python/functions.cpp
libmpicensus_preload_so_SOURCES += src/native/preload/python/interpreter.cpp
