librts_a_SOURCES += src/rts/program/program.cpp
librts_a_SOURCES += src/rts/program/texts.cpp
