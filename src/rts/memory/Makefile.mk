librts_a_SOURCES += src/rts/memory/blocks.cpp
librts_a_SOURCES += src/rts/memory/large_memory.cpp
librts_a_SOURCES += src/rts/memory/mapping.cpp
