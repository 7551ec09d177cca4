// The lines that the summary has only for a program that GHC built. Each list is empty for any other.
#pragma once

#include "report/formats/native_summary.hpp"

namespace mc::report {

// For a summary that leads with resident memory: what GHC's samples say of the inside of its heap.
SummaryLines ghc_heap_lines(const census::JobProfile& job);

// What comes last: the collector's work, what was cut, and the flags that would show more.
SummaryLines ghc_closing_lines(const census::JobProfile& job);

}  // namespace mc::report
