// Whether the ranks can merge their profiles through MPI. If not, the journal does it.
#pragma once

#include <optional>
#include <string>

#include "mpl/channel.hpp"

namespace mc::native {

// Whether the file is the MPI library that this command is linked to.
bool is_our_mpi(const std::string& path);

// A collective would wait for ever for a rank that was started without us.
class RollCall {
public:
    // Answers for this rank, for as long as it exists.
    RollCall();

    // Ask once MPI has started. It can tell only for a job on one host, and says yes for any other.
    static bool is_everyone_here();

private:
    std::optional<mpl::Listener> presence_;
};

}  // namespace mc::native
