unit_native_SOURCES += test/unit/native/books_test.cpp
