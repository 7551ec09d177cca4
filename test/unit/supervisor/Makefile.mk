## The unit tests of src/supervisor.
unit_supervisor_SOURCES += test/unit/supervisor/incident_test.cpp
unit_supervisor_SOURCES += test/unit/supervisor/memory_test.cpp
unit_supervisor_SOURCES += test/unit/supervisor/node_coordinator_test.cpp
unit_supervisor_SOURCES += test/unit/supervisor/rank_state_test.cpp
unit_supervisor_SOURCES += test/unit/supervisor/report_collection_test.cpp
unit_supervisor_SOURCES += test/unit/supervisor/signal_forwarder_test.cpp
unit_supervisor_SOURCES += test/unit/supervisor/stack_request_test.cpp
unit_supervisor_SOURCES += test/unit/supervisor/status_test.cpp
unit_supervisor_SOURCES += test/unit/supervisor/vote_counter_test.cpp
unit_supervisor_SOURCES += test/unit/supervisor/waits_test.cpp
unit_supervisor_SOURCES += test/unit/support/synthetic.cpp

check_PROGRAMS += probe-handlers
probe_handlers_SOURCES = test/unit/supervisor/probe/handlers_probe.cpp
probe_handlers_LDADD = $(supervisor_link)
test/unit/supervisor/probe/%.o: CXXFLAGS += -g1
