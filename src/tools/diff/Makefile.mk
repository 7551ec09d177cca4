libtools_a_SOURCES += src/tools/diff/changes.cpp
libtools_a_SOURCES += src/tools/diff/comparison.cpp
libtools_a_SOURCES += src/tools/diff/diff.cpp
libtools_a_SOURCES += src/tools/diff/scaling.cpp
