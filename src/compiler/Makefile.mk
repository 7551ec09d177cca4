## The sources of src/compiler.
include src/compiler/support/Makefile.mk
include src/compiler/syntax/Makefile.mk
include src/compiler/parse/Makefile.mk
include src/compiler/rename/Makefile.mk
