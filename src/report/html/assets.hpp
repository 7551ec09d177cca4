// The files of page/, joined and embedded by the build.
#pragma once

namespace mc::report {

extern const char* const kPageScript;
extern const char* const kComparisonScript;
extern const char* const kPageStyle;

}  // namespace mc::report
