librts_a_SOURCES += src/rts/storage/collector.cpp
librts_a_SOURCES += src/rts/storage/evacuate.cpp
librts_a_SOURCES += src/rts/storage/heap.cpp
librts_a_SOURCES += src/rts/storage/sanity.cpp
librts_a_SOURCES += src/rts/storage/selectors.cpp
librts_a_SOURCES += src/rts/storage/weak.cpp
librts_a_SOURCES += src/rts/storage/stable_names.cpp
