## The sources of src/compiler.
include src/compiler/support/Makefile.mk
include src/compiler/syntax/Makefile.mk
include src/compiler/parse/Makefile.mk
include src/compiler/rename/Makefile.mk
include src/compiler/typecheck/Makefile.mk
include src/compiler/desugar/Makefile.mk
include src/compiler/core/Makefile.mk
include src/compiler/fuse/Makefile.mk
include src/compiler/anf/Makefile.mk
include src/compiler/emit/Makefile.mk
libcompiler_a_SOURCES += src/compiler/backend.cpp
include src/compiler/kinds/Makefile.mk
include src/compiler/derive/Makefile.mk
include src/compiler/project/Makefile.mk
include src/compiler/driver/Makefile.mk
include src/compiler/optimise/Makefile.mk
