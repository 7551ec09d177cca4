## The sources of src/rts.

include src/rts/collection/Makefile.mk
include src/rts/cost/Makefile.mk
include src/rts/driver/Makefile.mk
include src/rts/foreign/Makefile.mk
include src/rts/inspect/Makefile.mk
include src/rts/interpreter/Makefile.mk
include src/rts/jit/Makefile.mk
include src/rts/machine/Makefile.mk
include src/rts/memory/Makefile.mk
include src/rts/primitives/Makefile.mk
include src/rts/profile/Makefile.mk
include src/rts/program/Makefile.mk
include src/rts/rank/Makefile.mk
include src/rts/remote/Makefile.mk
include src/rts/snapshot/Makefile.mk
include src/rts/storage/Makefile.mk
include src/rts/threads/Makefile.mk
include src/rts/trace/Makefile.mk
