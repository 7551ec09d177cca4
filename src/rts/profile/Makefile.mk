librts_a_SOURCES += src/rts/profile/census_policy.cpp
librts_a_SOURCES += src/rts/profile/cohorts.cpp
librts_a_SOURCES += src/rts/profile/heap_filter.cpp
librts_a_SOURCES += src/rts/profile/profiler.cpp
librts_a_SOURCES += src/rts/profile/readings.cpp
librts_a_SOURCES += src/rts/profile/rooted_heap.cpp
librts_a_SOURCES += src/rts/profile/shape_names.cpp
librts_a_SOURCES += src/rts/profile/sorted_census.cpp
