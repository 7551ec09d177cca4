libtools_a_SOURCES += src/tools/import/ghc_file.cpp
libtools_a_SOURCES += src/tools/import/hp_bands.cpp
libtools_a_SOURCES += src/tools/import/hp_reader.cpp
libtools_a_SOURCES += src/tools/import/imported_rank.cpp
libtools_a_SOURCES += src/tools/import/json_reader.cpp
libtools_a_SOURCES += src/tools/import/lines.cpp
libtools_a_SOURCES += src/tools/import/prof_reader.cpp
