libmonitor_a_SOURCES += src/native/monitor/block_graph.cpp
libmonitor_a_SOURCES += src/native/monitor/child.cpp
libmonitor_a_SOURCES += src/native/monitor/control_server.cpp
libmonitor_a_SOURCES += src/native/monitor/endings.cpp
libmonitor_a_SOURCES += src/native/monitor/heap_history.cpp
libmonitor_a_SOURCES += src/native/monitor/heap_scan.cpp
libmonitor_a_SOURCES += src/native/monitor/module_files.cpp
libmonitor_a_SOURCES += src/native/monitor/monitor.cpp
libmonitor_a_SOURCES += src/native/monitor/phases.cpp
libmonitor_a_SOURCES += src/native/monitor/process_memory.cpp
libmonitor_a_SOURCES += src/native/monitor/program_file.cpp
libmonitor_a_SOURCES += src/native/monitor/program_threads.cpp
libmonitor_a_SOURCES += src/native/monitor/python_stacks.cpp
libmonitor_a_SOURCES += src/native/monitor/recorded_process.cpp
libmonitor_a_SOURCES += src/native/monitor/refusals.cpp
libmonitor_a_SOURCES += src/native/monitor/relayed_reduce.cpp
libmonitor_a_SOURCES += src/native/monitor/resident_census.cpp
libmonitor_a_SOURCES += src/native/monitor/resident_history.cpp
libmonitor_a_SOURCES += src/native/monitor/resident_meter.cpp
libmonitor_a_SOURCES += src/native/monitor/resident_pages.cpp
libmonitor_a_SOURCES += src/native/monitor/shared_memory.cpp
libmonitor_a_SOURCES += src/native/monitor/stack_catalogue.cpp
libmonitor_a_SOURCES += src/native/monitor/trimming.cpp
include src/native/monitor/cpu.mk
include src/native/monitor/mpi.mk
