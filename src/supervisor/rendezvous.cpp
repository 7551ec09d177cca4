#include "supervisor/rendezvous.hpp"

#include <thread>

#include "supervisor/messages.hpp"

namespace mc::supervisor {

Rendezvous meet_at(const std::string& name) {
    constexpr milliseconds kConnectTimeout(1000);
    const Clock::time_point deadline = Clock::now() + kConnectTimeout;
    std::optional<mpl::Listener> listener;
    while (!(listener = mpl::Listener::claim(name)) && Clock::now() < deadline) {
        if (std::optional<mpl::Channel> link = mpl::Channel::connect(name, kConnectTimeout))
            return {std::move(*link), {}};
        std::this_thread::sleep_for(milliseconds(2));  // A server may be about to listen, or just leaving.
    }
    if (!listener) listener = mpl::Listener::unnamed();
    return {listener->connect_own(), std::move(listener)};
}

}  // namespace mc::supervisor
