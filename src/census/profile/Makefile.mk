libcensus_a_SOURCES += src/census/profile/catalogue.cpp
libcensus_a_SOURCES += src/census/profile/job_profile.cpp
libcensus_a_SOURCES += src/census/profile/keys.cpp
libcensus_a_SOURCES += src/census/profile/measures.cpp
libcensus_a_SOURCES += src/census/profile/rank_profile.cpp
libcensus_a_SOURCES += src/census/profile/recorder.cpp
libcensus_a_SOURCES += src/census/profile/roster.cpp
libcensus_a_SOURCES += src/census/profile/timeline.cpp
