// The rules about work that is put off, and piles up as thunks.
#pragma once

#include "report/findings/heap_evidence.hpp"

namespace mc::report {

std::optional<Finding> thunk_chain(const HeapEvidence& heap, census::HolderId id);
std::optional<Finding> thunk_tree(const HeapEvidence& heap, census::HolderId id);

}  // namespace mc::report
