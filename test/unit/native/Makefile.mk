unit_native_SOURCES += test/unit/native/tracker_test.cpp
