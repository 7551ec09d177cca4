## `make check` runs three kinds of test, each of which is also a target. See test/README.md.

## One GoogleTest program for each folder of src.
unit_tests = unit-mpl unit-census unit-supervisor unit-bytecode unit-compiler unit-rts unit-native unit-import unit-report unit-tools
check_PROGRAMS = $(unit_tests)
gtest_link = $(GTEST_LIBS)

unit_mpl_SOURCES =
unit_mpl_LDADD = $(mpl_link) $(gtest_link)
include test/unit/mpl/Makefile.mk

unit_census_SOURCES =
unit_census_LDADD = $(census_link) $(gtest_link)
include test/unit/census/Makefile.mk

unit_supervisor_SOURCES =
unit_supervisor_LDADD = $(supervisor_link) $(gtest_link)
include test/unit/supervisor/Makefile.mk

unit_bytecode_SOURCES =
unit_bytecode_LDADD = $(bytecode_link) $(gtest_link)
include test/unit/bytecode/Makefile.mk

unit_compiler_SOURCES =
unit_compiler_LDADD = $(compiler_link) $(gtest_link)
include test/unit/compiler/Makefile.mk

unit_rts_SOURCES =
unit_rts_LDADD = $(rts_link) $(gtest_link)
include test/unit/rts/Makefile.mk

unit_native_SOURCES =
unit_native_LDADD = libmonitor.a $(supervisor_link) $(gtest_link)
include test/unit/native/Makefile.mk

unit_import_SOURCES =
unit_import_LDADD = $(import_link) $(gtest_link)
include test/unit/import/Makefile.mk

unit_report_SOURCES =
unit_report_LDADD = $(report_link) $(gtest_link)
include test/unit/report/Makefile.mk

unit_tools_SOURCES =
unit_tools_LDADD = $(tools_link) $(gtest_link)
include test/unit/tools/Makefile.mk

## GoogleTest's templates take far longer to optimise than the tests take to run.
test/%.o: CXXFLAGS += -O0

.PHONY: test-programs check-units check-commands check-programs
check-local: check-units check-commands check-programs

test-programs: $(check_PROGRAMS)

check-units: test-programs
	@printf '%s\n' $(unit_tests) | xargs -n 1 -P "$$(nproc)" sh -c \
	    'output=$$($(EMULATOR) ./$$0 --gtest_brief=1 2>&1); status=$$?; printf "%s\n" $$0 "$$output"; test $$status = 0'

check-commands: all
	$(MAKE) $(AM_MAKEFLAGS) test-programs
	MC_BUILD="$(abs_builddir)" MPIEXEC="$(MPIEXEC)" $(PYTHON) $(srcdir)/test/run-commands

check-programs: all
	$(PYTHON) $(srcdir)/test/run-programs --binary mpicensus$(EXEEXT) --emulator '$(EMULATOR)' $(RUN_PROGRAMS_FLAGS)
