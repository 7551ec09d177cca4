librts_a_SOURCES += src/rts/inspect/closures.cpp
librts_a_SOURCES += src/rts/inspect/commands.cpp
librts_a_SOURCES += src/rts/inspect/debugger.cpp
librts_a_SOURCES += src/rts/inspect/referrers.cpp
librts_a_SOURCES += src/rts/inspect/session.cpp
librts_a_SOURCES += src/rts/inspect/values.cpp
