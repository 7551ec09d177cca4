libcompiler_a_SOURCES += src/compiler/support/child_process.cpp
libcompiler_a_SOURCES += src/compiler/support/components.cpp
libcompiler_a_SOURCES += src/compiler/support/files.cpp
libcompiler_a_SOURCES += src/compiler/support/render.cpp
libcompiler_a_SOURCES += src/compiler/support/span.cpp
libcompiler_a_SOURCES += src/compiler/support/symbol.cpp
