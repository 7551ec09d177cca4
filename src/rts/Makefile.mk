## The sources of src/rts.

librts_a_SOURCES += src/rts/closure/program.cpp
librts_a_SOURCES += src/rts/closure/texts.cpp
librts_a_SOURCES += src/rts/collect.cpp
librts_a_SOURCES += src/rts/cost/stacks.cpp
librts_a_SOURCES += src/rts/cost/ticker.cpp
librts_a_SOURCES += src/rts/interpreter/assembler.cpp
librts_a_SOURCES += src/rts/interpreter/interpreter.cpp
librts_a_SOURCES += src/rts/interpreter/moves.cpp
librts_a_SOURCES += src/rts/interpreter/slow_paths.cpp
librts_a_SOURCES += src/rts/interpreter/translate.cpp
librts_a_SOURCES += src/rts/interpreter/translate_calls.cpp
librts_a_SOURCES += src/rts/interpreter/translate_primitives.cpp
librts_a_SOURCES += src/rts/machine.cpp
librts_a_SOURCES += src/rts/primitives/arrays.cpp
librts_a_SOURCES += src/rts/primitives/control.cpp
librts_a_SOURCES += src/rts/primitives/files.cpp
librts_a_SOURCES += src/rts/primitives/floats.cpp
librts_a_SOURCES += src/rts/primitives/integers.cpp
librts_a_SOURCES += src/rts/primitives/process.cpp
librts_a_SOURCES += src/rts/primitives/table.cpp
librts_a_SOURCES += src/rts/primitives/traces.cpp
librts_a_SOURCES += src/rts/primitives/words.cpp
librts_a_SOURCES += src/rts/storage/blocks.cpp
librts_a_SOURCES += src/rts/storage/collector.cpp
librts_a_SOURCES += src/rts/storage/evacuate.cpp
librts_a_SOURCES += src/rts/storage/heap.cpp
librts_a_SOURCES += src/rts/storage/large_memory.cpp
librts_a_SOURCES += src/rts/storage/mapping.cpp
librts_a_SOURCES += src/rts/storage/sanity.cpp
librts_a_SOURCES += src/rts/storage/selectors.cpp
librts_a_SOURCES += src/rts/storage/weak.cpp
librts_a_SOURCES += src/rts/threads/exceptions.cpp
librts_a_SOURCES += src/rts/threads/mvar.cpp
librts_a_SOURCES += src/rts/threads/scheduler.cpp
librts_a_SOURCES += src/rts/threads/stack.cpp
librts_a_SOURCES += src/rts/threads/stm.cpp
librts_a_SOURCES += src/rts/threads/thread.cpp

include src/rts/jit/Makefile.mk
include src/rts/profile/Makefile.mk
include src/rts/remote/Makefile.mk
include src/rts/snapshot/Makefile.mk
include src/rts/trace/Makefile.mk
