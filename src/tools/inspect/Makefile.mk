libtools_a_SOURCES += src/tools/inspect/closures.cpp
libtools_a_SOURCES += src/tools/inspect/commands.cpp
libtools_a_SOURCES += src/tools/inspect/debugger.cpp
libtools_a_SOURCES += src/tools/inspect/inspect.cpp
libtools_a_SOURCES += src/tools/inspect/referrers.cpp
libtools_a_SOURCES += src/tools/inspect/values.cpp
