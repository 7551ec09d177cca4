libmpicensus_preload_so_SOURCES += src/native/preload/objects/object_scan_policy.cpp
