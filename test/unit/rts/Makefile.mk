## The unit tests of src/rts.
unit_rts_SOURCES += test/unit/rts/census_policy_test.cpp
unit_rts_SOURCES += test/unit/rts/cohorts_test.cpp
unit_rts_SOURCES += test/unit/rts/collector_test.cpp
unit_rts_SOURCES += test/unit/rts/engines_test.cpp
unit_rts_SOURCES += test/unit/rts/moves_test.cpp
unit_rts_SOURCES += test/unit/rts/numbers_test.cpp

if USE_LIBBACKTRACE
test/unit/rts/%.o: CPPFLAGS += -DMC_HAS_NAMED_BACKTRACES
endif
