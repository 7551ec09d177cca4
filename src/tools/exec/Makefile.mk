libtools_a_SOURCES += src/tools/exec/exec.cpp
libtools_a_SOURCES += src/tools/exec/exec_options.cpp
libtools_a_SOURCES += src/tools/exec/program_name.cpp
