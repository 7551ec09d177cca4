## The sources of src/bytecode.
libbytecode_a_SOURCES += src/bytecode/disassemble.cpp
libbytecode_a_SOURCES += src/bytecode/image.cpp
libbytecode_a_SOURCES += src/bytecode/primitives.cpp
libbytecode_a_SOURCES += src/bytecode/stamps.cpp
