librts_a_SOURCES += src/rts/snapshot/capture.cpp
librts_a_SOURCES += src/rts/snapshot/shapes.cpp
librts_a_SOURCES += src/rts/snapshot/snapshot.cpp
librts_a_SOURCES += src/rts/snapshot/snapshot_file.cpp
