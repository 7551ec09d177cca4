libcompiler_a_SOURCES += src/compiler/fuse/compositions.cpp
libcompiler_a_SOURCES += src/compiler/fuse/fuse.cpp
libcompiler_a_SOURCES += src/compiler/fuse/rewriter.cpp
libcompiler_a_SOURCES += src/compiler/fuse/stages.cpp
libcompiler_a_SOURCES += src/compiler/fuse/uses.cpp
