#include "native/monitor/control_server.hpp"

#include <algorithm>
#include <random>
#include <system_error>

namespace mc::native {

ControlServer::ControlServer()
    : name_(std::string(kMonitorPrefix) + std::to_string(::getpid()) + "/" + std::to_string(::getppid()) + "/" +
            std::to_string(std::random_device()())),
      socket_(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)) {
    if (!mpl::listen_at(socket_.number(), mpl::abstract_address(name_.c_str())))
        throw std::system_error(errno, std::generic_category(), "cannot listen to the program");
}

std::vector<pollfd> ControlServer::interests() const {
    std::vector<pollfd> interests{{socket_.number(), POLLIN, 0}};
    for (const IncomingCall& call : connected_) interests.push_back({call.socket.number(), POLLIN, 0});
    return interests;
}

// A process may be stopped between connecting and sending, and the others must not wait for it.
std::optional<IncomingCall> ControlServer::take_call() {
    constexpr std::size_t kMostSilentCallers = 64;
    mpl::Descriptor socket(::accept4(socket_.number(), nullptr, nullptr, SOCK_CLOEXEC));
    if (const std::optional<pid_t> caller = mpl::trusted_peer(socket.number()))
        connected_.push_back({std::move(socket), *caller, {}, 0, mpl::Descriptor()});
    if (connected_.size() > kMostSilentCallers) connected_.pop_front();

    const auto ready = std::ranges::find_if(connected_, [](const IncomingCall& call) {
        pollfd news{call.socket.number(), POLLIN, 0};
        return ::poll(&news, 1, 0) > 0;
    });
    if (ready == connected_.end()) return std::nullopt;
    IncomingCall call = std::move(*ready);
    connected_.erase(ready);
    Message message;
    if (!receive_message(call.socket.number(), message)) return std::nullopt;
    return IncomingCall{std::move(call.socket), call.caller, static_cast<Call>(message.value), message.argument,
                        mpl::Descriptor(message.descriptor)};
}

}  // namespace mc::native
