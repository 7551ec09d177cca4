## The sources of src/compiler.
include src/compiler/support/Makefile.mk
