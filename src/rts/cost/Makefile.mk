librts_a_SOURCES += src/rts/cost/stacks.cpp
librts_a_SOURCES += src/rts/cost/ticker.cpp
