libcensus_a_SOURCES += src/census/heap/dominators.cpp
libcensus_a_SOURCES += src/census/heap/holder_tree.cpp
libcensus_a_SOURCES += src/census/heap/holdings.cpp
libcensus_a_SOURCES += src/census/heap/shared_roots.cpp
