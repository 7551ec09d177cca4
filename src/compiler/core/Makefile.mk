libcompiler_a_SOURCES += src/compiler/core/print.cpp
