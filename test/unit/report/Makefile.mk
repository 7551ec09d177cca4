## The unit tests of src/report.
unit_report_SOURCES += test/unit/support/synthetic.cpp
unit_report_SOURCES += test/unit/report/findings_test.cpp
unit_report_SOURCES += test/unit/report/formats_test.cpp
