// The rules about queues, variables and mutable arrays that gain data and lose none.
#pragma once

#include "report/findings/heap_evidence.hpp"

namespace mc::report {

std::optional<Finding> backlog(const HeapEvidence& heap, census::HolderId id);
std::optional<Finding> growing_variable(const HeapEvidence& heap, census::HolderId id);
std::optional<Finding> idle_array(const HeapEvidence& heap, census::HolderId id);

}  // namespace mc::report
