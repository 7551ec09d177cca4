libreport_a_SOURCES += src/report/query/comparison.cpp
libreport_a_SOURCES += src/report/query/holders.cpp
libreport_a_SOURCES += src/report/query/metric.cpp
libreport_a_SOURCES += src/report/query/names.cpp
libreport_a_SOURCES += src/report/query/one_rank.cpp
libreport_a_SOURCES += src/report/query/rows.cpp
libreport_a_SOURCES += src/report/query/units.cpp
