## The sources of src/rts/jit.

if USE_JIT
librts_a_SOURCES += src/rts/jit/code_table.cpp
librts_a_SOURCES += src/rts/jit/executable.cpp
librts_a_SOURCES += src/rts/jit/flow.cpp
librts_a_SOURCES += src/rts/jit/jit.cpp
librts_a_SOURCES += src/rts/jit/services.cpp
librts_a_SOURCES += src/rts/jit/x86/applying.cpp
librts_a_SOURCES += src/rts/jit/x86/back_end.cpp
librts_a_SOURCES += src/rts/jit/x86/emit_arithmetic.cpp
librts_a_SOURCES += src/rts/jit/x86/emit_branches.cpp
librts_a_SOURCES += src/rts/jit/x86/emit_calls.cpp
librts_a_SOURCES += src/rts/jit/x86/emit_objects.cpp
librts_a_SOURCES += src/rts/jit/x86/emit_primitives.cpp
librts_a_SOURCES += src/rts/jit/x86/emitter.cpp
librts_a_SOURCES += src/rts/jit/x86/homes.cpp
librts_a_SOURCES += src/rts/jit/x86/stubs.cpp
librts_a_SOURCES += src/rts/jit/x86/writer.cpp
else
librts_a_SOURCES += src/rts/jit/absent/jit.cpp
endif
