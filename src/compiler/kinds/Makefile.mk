libcompiler_a_SOURCES += src/compiler/kinds/kind.cpp
libcompiler_a_SOURCES += src/compiler/kinds/kind_checker.cpp
libcompiler_a_SOURCES += src/compiler/kinds/kinds.cpp
libcompiler_a_SOURCES += src/compiler/kinds/written_kinds.cpp
