libcompiler_a_SOURCES += src/compiler/emit/branches.cpp
libcompiler_a_SOURCES += src/compiler/emit/emit.cpp
libcompiler_a_SOURCES += src/compiler/emit/mentions.cpp
libcompiler_a_SOURCES += src/compiler/emit/procedure.cpp
libcompiler_a_SOURCES += src/compiler/emit/tables.cpp
