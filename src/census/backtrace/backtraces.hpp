// From a stack as it was recorded to a backtrace, in which each recursion stands once with a count.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "census/profile/incident.hpp"
#include "mpl/modules.hpp"

namespace mc::census {

// All take the innermost first.
Backtrace backtrace_of(std::span<const Frame> frames);
Backtrace backtrace_of(std::span<const std::uintptr_t> addresses, const mpl::ModuleMap& modules);
Backtrace backtrace_of(std::span<const std::uintptr_t> addresses, const std::function<Frame(std::uintptr_t)>& frame_at);

}  // namespace mc::census
