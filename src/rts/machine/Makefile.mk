librts_a_SOURCES += src/rts/machine/machine.cpp
librts_a_SOURCES += src/rts/machine/requests.cpp
librts_a_SOURCES += src/rts/machine/scheduler.cpp
