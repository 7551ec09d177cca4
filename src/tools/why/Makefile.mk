libtools_a_SOURCES += src/tools/why/paths.cpp
libtools_a_SOURCES += src/tools/why/why.cpp
