libtools_a_SOURCES += src/tools/merge/inputs.cpp
libtools_a_SOURCES += src/tools/merge/many_ranks.cpp
libtools_a_SOURCES += src/tools/merge/merge.cpp
