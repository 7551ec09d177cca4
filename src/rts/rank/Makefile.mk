librts_a_SOURCES += src/rts/rank/rank_inspector.cpp
librts_a_SOURCES += src/rts/rank/run_rank.cpp
librts_a_SOURCES += src/rts/rank/snapshots.cpp
librts_a_SOURCES += src/rts/rank/startup.cpp
