## The sources of src/report.
include src/report/findings/Makefile.mk
include src/report/formats/Makefile.mk
include src/report/html/Makefile.mk
include src/report/query/Makefile.mk
