libcompiler_a_SOURCES += src/compiler/support/span.cpp
libcompiler_a_SOURCES += src/compiler/support/symbol.cpp
libcompiler_a_SOURCES += src/compiler/support/render.cpp
