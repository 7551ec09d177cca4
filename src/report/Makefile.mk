## The sources of src/report.
libreport_a_SOURCES += src/report/render.cpp
include src/report/findings/Makefile.mk
include src/report/formats/Makefile.mk
include src/report/html/Makefile.mk
include src/report/query/Makefile.mk
