librts_a_SOURCES += src/rts/collection/collect.cpp
