libcensus_a_SOURCES += src/census/symbols/debug_info.cpp
libcensus_a_SOURCES += src/census/symbols/demangle.cpp
libcensus_a_SOURCES += src/census/symbols/module_file.cpp
libcensus_a_SOURCES += src/census/symbols/module_kind.cpp
libcensus_a_SOURCES += src/census/symbols/named_profile.cpp
libcensus_a_SOURCES += src/census/symbols/open_modules.cpp
libcensus_a_SOURCES += src/census/symbols/symboliser.cpp
