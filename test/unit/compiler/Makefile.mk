## The unit tests of src/compiler.
unit_compiler_SOURCES += test/unit/compiler/block_pool_test.cpp
unit_compiler_SOURCES += test/unit/compiler/parse_fuzz_test.cpp
unit_compiler_SOURCES += test/unit/compiler/parse_test.cpp
unit_compiler_SOURCES += test/unit/compiler/rename_test.cpp
