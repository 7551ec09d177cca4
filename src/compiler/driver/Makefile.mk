libcompiler_a_SOURCES += src/compiler/driver/big_stack.cpp
libcompiler_a_SOURCES += src/compiler/driver/driver.cpp
libcompiler_a_SOURCES += src/compiler/driver/find_modules.cpp
libcompiler_a_SOURCES += src/compiler/driver/interfaces.cpp
libcompiler_a_SOURCES += src/compiler/driver/library_image.cpp
libcompiler_a_SOURCES += src/compiler/driver/module_graph.cpp
libcompiler_a_SOURCES += src/compiler/driver/pipeline.cpp
