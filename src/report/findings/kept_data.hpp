// The rules about evaluated data that something keeps for longer than it need.
#pragma once

#include "report/findings/heap_evidence.hpp"

namespace mc::report {

std::optional<Finding> sliced_arrays(const HeapEvidence& heap, census::HolderId id);
std::optional<Finding> large_caf(const HeapEvidence& heap, census::HolderId id);
std::optional<Finding> list_used_twice(const HeapEvidence& heap, census::HolderId id);
std::optional<Finding> held_by_thunks(const HeapEvidence& heap, census::HolderId id);
std::optional<Finding> remote_reference(const HeapEvidence& heap, census::HolderId id);

}  // namespace mc::report
