librts_a_SOURCES += src/rts/driver/load.cpp
librts_a_SOURCES += src/rts/driver/main_loop.cpp
