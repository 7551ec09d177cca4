libtools_a_SOURCES += src/tools/cli/command_line.cpp
libtools_a_SOURCES += src/tools/cli/delivery.cpp
libtools_a_SOURCES += src/tools/cli/output.cpp
libtools_a_SOURCES += src/tools/cli/profiles.cpp
libtools_a_SOURCES += src/tools/cli/question.cpp
libtools_a_SOURCES += src/tools/cli/seconds.cpp
