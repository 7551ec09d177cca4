#include "census/incident/rendezvous.hpp"

#include <thread>

#include "census/incident/messages.hpp"

namespace mc::census {

Rendezvous meet_at(const std::string& name) {
    constexpr milliseconds kPatience(1000);
    const Clock::time_point deadline = Clock::now() + kPatience;
    std::optional<mpl::Listener> listener;
    while (!(listener = mpl::Listener::claim(name)) && Clock::now() < deadline) {
        if (std::optional<mpl::Channel> link = mpl::Channel::connect(name, kPatience)) return {std::move(*link), {}};
        std::this_thread::sleep_for(milliseconds(2));  // A server may be about to listen, or just leaving.
    }
    if (!listener) listener = mpl::Listener::unnamed();
    return {listener->connect_own(), std::move(listener)};
}

}  // namespace mc::census
