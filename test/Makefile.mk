## One GoogleTest program for each folder of src.

unit_tests = unit-mpl unit-census unit-bytecode unit-compiler unit-rts unit-tools
check_PROGRAMS = $(unit_tests)
TESTS = $(unit_tests)
gtest_link = $(GMOCK_LIBS) $(GTEST_LIBS)

unit_mpl_SOURCES =
unit_mpl_LDADD = $(mpl_link) $(gtest_link)
include test/unit/mpl/Makefile.mk

unit_census_SOURCES =
unit_census_LDADD = $(census_link) $(gtest_link)
include test/unit/census/Makefile.mk

unit_bytecode_SOURCES =
unit_bytecode_LDADD = $(bytecode_link) $(gtest_link)
include test/unit/bytecode/Makefile.mk

unit_compiler_SOURCES =
unit_compiler_LDADD = $(compiler_link) $(gtest_link)
include test/unit/compiler/Makefile.mk

unit_rts_SOURCES =
unit_rts_LDADD = $(rts_link) $(gtest_link)
include test/unit/rts/Makefile.mk

unit_tools_SOURCES =
unit_tools_LDADD = $(tools_link) $(gtest_link)
include test/unit/tools/Makefile.mk
