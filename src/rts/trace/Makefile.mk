librts_a_SOURCES += src/rts/trace/backtrace.cpp
librts_a_SOURCES += src/rts/trace/failure.cpp
librts_a_SOURCES += src/rts/trace/thread_dump.cpp
librts_a_SOURCES += src/rts/trace/trail.cpp
librts_a_SOURCES += src/rts/trace/unwound.cpp
librts_a_SOURCES += src/rts/trace/waits.cpp
