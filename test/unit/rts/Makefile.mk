## The unit tests of src/rts.
unit_rts_SOURCES += test/unit/rts/census_policy_test.cpp
