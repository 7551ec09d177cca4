// A rank's threads as text.
#pragma once

#include <string>
#include <string_view>

#include "rts/machine/machine.hpp"

namespace mc::rts {

// At a safe point: the run queue, each thread with its state and backtrace, the queue on each object, and the cycles
// of waits. Threads that are alike share an entry, so its length is bounded however many there are. It has no address
// in it, so ranks in the same state give the same text. Scheduler::stalled_since_ns says whether the rank is stuck.
std::string thread_dump(const Machine& machine);

// `thread 2 "worker"`
std::string thread_name(const Thread& thread);

// `blocked on an MVar`
std::string_view state_name(const Machine& machine, const Thread& thread);

}  // namespace mc::rts
