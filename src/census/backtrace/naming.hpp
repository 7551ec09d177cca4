// Giving native frames their names, and dropping those that only get in the reader's way.
#pragma once

#include <map>
#include <vector>

#include "census/profile/incident.hpp"
#include "census/symbols/symboliser.hpp"

namespace mc::census {

// Asks about each place once.
class BacktraceNamer {
public:
    // With no symboliser, native frames stay as they are.
    explicit BacktraceNamer(Symboliser* symboliser) : symboliser_(symboliser) {}

    // Without the C library's start-up, and without what it does inside a call.
    Backtrace named(const Backtrace& stack);

private:
    const std::vector<Frame>& frames_at(const Frame& place);

    Symboliser* symboliser_;
    std::map<Frame, std::vector<Frame>> known_;
};

// Ranks that wait in one MPI call differ only in how far round its polling loop they have come.
Backtrace without_inside_of_mpi(const Backtrace& stack);

// Of the Haskell runtime's stack. If it is in a foreign call, only what the program called says anything.
Backtrace without_foreign_caller(Backtrace stack);

}  // namespace mc::census
