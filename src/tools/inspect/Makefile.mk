libtools_a_SOURCES += src/tools/inspect/inspect.cpp
