libcensus_a_SOURCES += src/census/store/census_file.cpp
libcensus_a_SOURCES += src/census/store/compression.cpp
libcensus_a_SOURCES += src/census/store/consistency.cpp
libcensus_a_SOURCES += src/census/store/journal.cpp
libcensus_a_SOURCES += src/census/store/whole_file.cpp
