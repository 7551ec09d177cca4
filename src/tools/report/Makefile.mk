libtools_a_SOURCES += src/tools/report/report.cpp
libtools_a_SOURCES += src/tools/report/report_options.cpp
