libcensus_a_SOURCES += src/census/text/columns.cpp
libcensus_a_SOURCES += src/census/text/escaping.cpp
libcensus_a_SOURCES += src/census/text/secrets.cpp
libcensus_a_SOURCES += src/census/text/short_name.cpp
libcensus_a_SOURCES += src/census/text/spelling.cpp
libcensus_a_SOURCES += src/census/text/units.cpp
