libcompiler_a_SOURCES += src/compiler/syntax/characters.cpp
libcompiler_a_SOURCES += src/compiler/syntax/dump.cpp
libcompiler_a_SOURCES += src/compiler/syntax/extensions.cpp
libcompiler_a_SOURCES += src/compiler/syntax/type_parts.cpp
