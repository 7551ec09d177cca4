## The unit tests of src/import.
unit_import_SOURCES += test/unit/import/eventlog_test.cpp
unit_import_SOURCES += test/unit/import/ghc_file_test.cpp
