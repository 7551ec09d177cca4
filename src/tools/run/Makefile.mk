libtools_a_SOURCES += src/tools/run/heap_filters.cpp
libtools_a_SOURCES += src/tools/run/preparation.cpp
libtools_a_SOURCES += src/tools/run/results.cpp
libtools_a_SOURCES += src/tools/run/rts_flags.cpp
libtools_a_SOURCES += src/tools/run/run.cpp
libtools_a_SOURCES += src/tools/run/run_options.cpp
