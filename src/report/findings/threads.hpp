// The rules about threads and their stacks.
#pragma once

#include "report/findings/heap_evidence.hpp"

namespace mc::report {

std::optional<Finding> deep_recursion(const HeapEvidence& heap, census::HolderId id);
std::optional<Finding> endless_threads(const HeapEvidence& heap, census::HolderId id);
std::optional<Finding> blocked_thread(const HeapEvidence& heap, census::HolderId id);

}  // namespace mc::report
