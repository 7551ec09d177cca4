librts_a_SOURCES += src/rts/profile/census_policy.cpp
librts_a_SOURCES += src/rts/profile/profiler.cpp
librts_a_SOURCES += src/rts/profile/rooted_heap.cpp
librts_a_SOURCES += src/rts/profile/shape_names.cpp
