libtools_a_SOURCES += src/tools/merge/merge.cpp
