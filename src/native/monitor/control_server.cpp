#include "native/monitor/control_server.hpp"

#include <random>
#include <system_error>

namespace mc::native {

ControlServer::ControlServer()
    : name_(std::string(kMonitorPrefix) + std::to_string(::getpid()) + "/" + std::to_string(::getppid()) + "/" +
            std::to_string(std::random_device()())),
      socket_(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)) {
    const SocketAddress own(name_.c_str());
    if (::bind(news(), reinterpret_cast<const sockaddr*>(&own.address), own.size) != 0 ||
        ::listen(news(), SOMAXCONN) != 0)
        throw std::system_error(errno, std::generic_category(), "cannot listen to the program");
}

std::optional<IncomingCall> ControlServer::take_call() {
    mpl::Descriptor socket(::accept4(news(), nullptr, nullptr, SOCK_CLOEXEC));
    ucred caller{};
    socklen_t size = sizeof caller;
    if (::getsockopt(socket.number(), SOL_SOCKET, SO_PEERCRED, &caller, &size) != 0 || caller.uid != ::geteuid())
        return std::nullopt;
    Message message;
    if (!receive_message(socket.number(), message)) return std::nullopt;
    return IncomingCall{std::move(socket), caller.pid, static_cast<Call>(message.value), message.argument,
                        mpl::Descriptor(message.descriptor)};
}

}  // namespace mc::native
