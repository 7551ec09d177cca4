libcensus_a_SOURCES += src/census/backtrace/backtraces.cpp
libcensus_a_SOURCES += src/census/backtrace/incident_text.cpp
libcensus_a_SOURCES += src/census/backtrace/naming.cpp
libcensus_a_SOURCES += src/census/backtrace/trimming.cpp
