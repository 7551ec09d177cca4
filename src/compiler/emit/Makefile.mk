libcompiler_a_SOURCES += \
    src/compiler/emit/assembler.hpp \
    src/compiler/emit/branches.cpp \
    src/compiler/emit/emit.cpp \
    src/compiler/emit/emit.hpp \
    src/compiler/emit/liveness.cpp \
    src/compiler/emit/liveness.hpp \
    src/compiler/emit/mentions.cpp \
    src/compiler/emit/mentions.hpp \
    src/compiler/emit/procedure.cpp \
    src/compiler/emit/procedure.hpp \
    src/compiler/emit/register_file.hpp \
    src/compiler/emit/tables.cpp \
    src/compiler/emit/tables.hpp
