libtools_a_SOURCES += src/tools/findings/findings.cpp
