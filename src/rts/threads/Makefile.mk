librts_a_SOURCES += src/rts/threads/exceptions.cpp
librts_a_SOURCES += src/rts/threads/mvar.cpp
librts_a_SOURCES += src/rts/threads/stack.cpp
librts_a_SOURCES += src/rts/threads/stm.cpp
librts_a_SOURCES += src/rts/threads/thread.cpp
