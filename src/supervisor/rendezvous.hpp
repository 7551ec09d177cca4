// How the supervisors of a host choose one of themselves to serve the rest.
#pragma once

#include <optional>
#include <string>

#include "mpl/channel.hpp"

namespace mc::supervisor {

struct Rendezvous {
    mpl::Channel link;                      // To the server.
    std::optional<mpl::Listener> listener;  // If the caller is to be it.
};

// The first to come serves. If the name is another user's or cannot be reached for a second, the caller serves only
// itself, and meets the other supervisors through the mailbox as if it had a host of its own.
Rendezvous meet_at(const std::string& name);

}  // namespace mc::supervisor
