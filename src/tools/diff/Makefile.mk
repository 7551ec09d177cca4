libtools_a_SOURCES += src/tools/diff/diff.cpp
