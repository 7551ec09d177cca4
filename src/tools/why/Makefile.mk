libtools_a_SOURCES += src/tools/why/why.cpp
