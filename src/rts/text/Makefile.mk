librts_a_SOURCES += src/rts/text/columns.cpp
librts_a_SOURCES += src/rts/text/spelling.cpp
librts_a_SOURCES += src/rts/text/units.cpp
