librts_a_SOURCES += src/rts/interpreter/assembler.cpp
librts_a_SOURCES += src/rts/interpreter/interpreter.cpp
librts_a_SOURCES += src/rts/interpreter/moves.cpp
librts_a_SOURCES += src/rts/interpreter/slow_paths.cpp
librts_a_SOURCES += src/rts/interpreter/translate.cpp
librts_a_SOURCES += src/rts/interpreter/translate_calls.cpp
librts_a_SOURCES += src/rts/interpreter/translate_primitives.cpp
