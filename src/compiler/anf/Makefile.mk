libcompiler_a_SOURCES += \
    src/compiler/anf/anf.hpp \
    src/compiler/anf/builder.cpp \
    src/compiler/anf/builder.hpp \
    src/compiler/anf/check.cpp \
    src/compiler/anf/check.hpp \
    src/compiler/anf/copy.cpp \
    src/compiler/anf/copy.hpp \
    src/compiler/anf/layout.cpp \
    src/compiler/anf/layout.hpp \
    src/compiler/anf/lower.cpp \
    src/compiler/anf/lower.hpp \
    src/compiler/anf/occurrences.cpp \
    src/compiler/anf/occurrences.hpp \
    src/compiler/anf/print.cpp \
    src/compiler/anf/print.hpp \
    src/compiler/anf/program.cpp \
    src/compiler/anf/program.hpp \
    src/compiler/anf/store.cpp \
    src/compiler/anf/store.hpp \
    src/compiler/anf/walk.cpp \
    src/compiler/anf/walk.hpp
