libcompiler_a_SOURCES += src/compiler/derive/code.cpp
libcompiler_a_SOURCES += src/compiler/derive/comparison.cpp
libcompiler_a_SOURCES += src/compiler/derive/containers.cpp
libcompiler_a_SOURCES += src/compiler/derive/declarations.cpp
libcompiler_a_SOURCES += src/compiler/derive/derive.cpp
libcompiler_a_SOURCES += src/compiler/derive/enumeration.cpp
libcompiler_a_SOURCES += src/compiler/derive/stock.cpp
libcompiler_a_SOURCES += src/compiler/derive/text.cpp
