## The unit tests of src/bytecode.

unit_bytecode_SOURCES += test/unit/bytecode/image_test.cpp
