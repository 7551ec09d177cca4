## The sources of src/census.
include src/census/profile/Makefile.mk
include src/census/heap/Makefile.mk
include src/census/mpi_library/Makefile.mk
include src/census/reduce/Makefile.mk
include src/census/store/Makefile.mk
include src/census/backtrace/Makefile.mk
include src/census/symbols/Makefile.mk
include src/census/text/Makefile.mk
