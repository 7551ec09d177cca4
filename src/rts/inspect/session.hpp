// A series of commands on one snapshot: from -c, from a script or at a prompt.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "census/result.hpp"
#include "rts/snapshot/snapshot.hpp"

namespace mc::rts::inspect {

// Where answers and mistakes go. Each gives an exit status.
struct Console {
    std::function<int(std::string_view)> print;
    std::function<int(const census::Problem&)> fail;
};

// Without `commands` it reads standard input, with a prompt if that is a terminal. Gives the exit status.
int run_session(const snapshot::Snapshot& snapshot, const std::optional<std::string>& commands, const Console& console);

}  // namespace mc::rts::inspect
