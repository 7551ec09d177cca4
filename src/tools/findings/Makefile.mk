libtools_a_SOURCES += src/tools/findings/culprits.cpp
libtools_a_SOURCES += src/tools/findings/findings.cpp
libtools_a_SOURCES += src/tools/findings/holders.cpp
libtools_a_SOURCES += src/tools/findings/trends.cpp
