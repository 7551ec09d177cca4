#include "native/monitor/control_server.hpp"

#include <random>
#include <system_error>

namespace mc::native {

ControlServer::ControlServer()
    : name_(std::string(kMonitorPrefix) + std::to_string(::getpid()) + "/" + std::to_string(::getppid()) + "/" +
            std::to_string(std::random_device()())),
      socket_(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)) {
    if (!mpl::listen_at(news(), mpl::abstract_address(name_.c_str())))
        throw std::system_error(errno, std::generic_category(), "cannot listen to the program");
}

std::optional<IncomingCall> ControlServer::take_call() {
    mpl::Descriptor socket(::accept4(news(), nullptr, nullptr, SOCK_CLOEXEC));
    const std::optional<pid_t> caller = mpl::trusted_peer(socket.number());
    Message message;
    if (!caller || !receive_message(socket.number(), message)) return std::nullopt;
    return IncomingCall{std::move(socket), *caller, static_cast<Call>(message.value), message.argument,
                        mpl::Descriptor(message.descriptor)};
}

}  // namespace mc::native
