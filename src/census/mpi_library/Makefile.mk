if LOAD_MPI
libcensus_a_SOURCES += src/census/mpi_library/forwarding.cpp
libcensus_a_SOURCES += src/census/mpi_library/loaded.cpp
else
libcensus_a_SOURCES += src/census/mpi_library/linked.cpp
endif
