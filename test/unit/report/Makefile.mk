## The unit tests of src/report.
unit_report_SOURCES += test/unit/support/synthetic.cpp
unit_report_SOURCES += test/unit/report/findings_test.cpp
unit_report_SOURCES += test/unit/report/formats_test.cpp
unit_report_SOURCES += test/unit/report/native_findings_test.cpp
unit_report_SOURCES += test/unit/report/new_metric_test.cpp
unit_report_SOURCES += test/unit/report/query_test.cpp
unit_report_SOURCES += test/unit/report/resident_test.cpp
unit_report_SOURCES += test/unit/report/scaling_test.cpp
