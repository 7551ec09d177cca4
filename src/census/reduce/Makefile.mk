libcensus_a_SOURCES += src/census/reduce/agreement.cpp
libcensus_a_SOURCES += src/census/reduce/in_process.cpp
libcensus_a_SOURCES += src/census/reduce/mpi_collectives.cpp
libcensus_a_SOURCES += src/census/reduce/reduce.cpp
libcensus_a_SOURCES += src/census/reduce/wire.cpp
