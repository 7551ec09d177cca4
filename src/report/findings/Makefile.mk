libreport_a_SOURCES += src/report/findings/culprits.cpp
libreport_a_SOURCES += src/report/findings/findings.cpp
libreport_a_SOURCES += src/report/findings/trends.cpp
