## The unit tests of src/tools.
unit_tools_SOURCES += test/unit/support/synthetic.cpp
unit_tools_SOURCES += test/unit/tools/options_test.cpp
unit_tools_SOURCES += test/unit/tools/program_name_test.cpp
unit_tools_SOURCES += test/fuzz/exercise.cpp
unit_tools_SOURCES += test/unit/tools/damage_test.cpp
unit_tools_SOURCES += test/unit/tools/every_kind_test.cpp
