libcensus_a_SOURCES += src/census/heap/holdings.cpp
