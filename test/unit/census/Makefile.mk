## The unit tests of src/census.
unit_census_SOURCES += test/unit/census/blame_test.cpp
unit_census_SOURCES += test/unit/census/deep_pass_test.cpp
unit_census_SOURCES += test/unit/census/demangle_test.cpp
unit_census_SOURCES += test/unit/census/heap_test.cpp
unit_census_SOURCES += test/unit/census/many_ranks_test.cpp
unit_census_SOURCES += test/unit/census/merge_test.cpp
unit_census_SOURCES += test/unit/census/named_profile_test.cpp
unit_census_SOURCES += test/unit/census/naming_test.cpp
unit_census_SOURCES += test/unit/census/reduce_test.cpp
unit_census_SOURCES += test/unit/census/sharing_test.cpp
unit_census_SOURCES += test/unit/census/short_name_test.cpp
unit_census_SOURCES += test/unit/census/store_test.cpp
unit_census_SOURCES += test/unit/support/synthetic.cpp
unit_census_SOURCES += test/unit/census/journal_test.cpp
unit_census_SOURCES += test/unit/census/wire_format_test.cpp
