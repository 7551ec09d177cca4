// The files of page/, joined and embedded by the build.
#pragma once

namespace mc::tools {

extern const char* const kPageScript;
extern const char* const kPageStyle;

}  // namespace mc::tools
