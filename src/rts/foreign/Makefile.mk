librts_a_SOURCES += src/rts/foreign/allocations.cpp
librts_a_SOURCES += src/rts/foreign/calls.cpp
librts_a_SOURCES += src/rts/foreign/finalizers.cpp
librts_a_SOURCES += src/rts/foreign/malloc_hooks.cpp
librts_a_SOURCES += src/rts/foreign/memory.cpp
librts_a_SOURCES += src/rts/foreign/releases.cpp
librts_a_SOURCES += src/rts/foreign/signal_safe/signal_pipe.cpp
librts_a_SOURCES += src/rts/foreign/symbols.cpp
