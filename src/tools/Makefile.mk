## The sources of src/tools.
libtools_a_SOURCES += src/tools/command_line.cpp
libtools_a_SOURCES += src/tools/output.cpp
libtools_a_SOURCES += src/tools/seconds.cpp
include src/tools/diff/Makefile.mk
include src/tools/findings/Makefile.mk
include src/tools/exec/Makefile.mk
include src/tools/inspect/Makefile.mk
include src/tools/html/Makefile.mk
include src/tools/import/Makefile.mk
include src/tools/manual/Makefile.mk
include src/tools/merge/Makefile.mk
include src/tools/render/Makefile.mk
include src/tools/report/Makefile.mk
include src/tools/run/Makefile.mk
include src/tools/why/Makefile.mk
