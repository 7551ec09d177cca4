// How a recorded process calls on its monitor: one connection for each call, so that the program never finds a
// descriptor of ours. Both sides use this file. It makes system calls directly, since the C library's wrappers would
// let a thread be cancelled inside malloc.
#pragma once

#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace mc::native {

// Holds the name of the monitor's socket, which is in the abstract namespace.
inline constexpr const char* kMonitorVariable = "MPICENSUS_MONITOR";

inline int request_signal() { return SIGRTMAX - 3; }

// The caller waits for the reply.
enum class Call : std::int32_t {
    Hello,       // The reply brings the shared state, unless the process is not to be recorded.
    MpiStarted,  // The reply is 1 if this process is now the rank.
    Finalising,  // The reply is 1 if the connection is now to carry collectives: see relay_messages.hpp.
    Crashing,    // The shared state has a new one.
    PeakScan,    // Brings a descriptor of the process's memory. The tracker is locked until the reply.
    FinalScan,   // Likewise.
};

struct Message {
    std::int32_t value = 0;
    int descriptor = -1;
};

struct SocketAddress {
    sockaddr_un address{AF_UNIX, {}};
    socklen_t size = 0;

    explicit SocketAddress(const char* name) {
        const std::size_t length = strnlen(name, sizeof address.sun_path - 1);
        std::memcpy(address.sun_path + 1, name, length);
        size = static_cast<socklen_t>(offsetof(sockaddr_un, sun_path) + 1 + length);
    }
};

template <class... Arguments>
long uninterrupted(long number, Arguments... arguments) {
    long result = 0;
    do result = syscall(number, arguments...);
    while (result < 0 && errno == EINTR);
    return result;
}

// A message as the kernel takes it.
struct Envelope {
    iovec content;
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
    msghdr header{};

    Envelope(std::int32_t& value, bool has_descriptor) : content{&value, sizeof value} {
        header.msg_iov = &content;
        header.msg_iovlen = 1;
        header.msg_control = has_descriptor ? control.data() : nullptr;
        header.msg_controllen = has_descriptor ? control.size() : 0;
    }
};

inline bool send_message(int socket, Message message) {
    Envelope envelope(message.value, message.descriptor >= 0);
    if (cmsghdr* const control = CMSG_FIRSTHDR(&envelope.header)) {
        control->cmsg_len = CMSG_LEN(sizeof(int));
        control->cmsg_level = SOL_SOCKET;
        control->cmsg_type = SCM_RIGHTS;
        std::memcpy(CMSG_DATA(control), &message.descriptor, sizeof(int));
    }
    return uninterrupted(SYS_sendmsg, socket, &envelope.header, MSG_NOSIGNAL) == sizeof message.value;
}

inline bool receive_message(int socket, Message& message) {
    Envelope envelope(message.value, true);
    if (uninterrupted(SYS_recvmsg, socket, &envelope.header, MSG_CMSG_CLOEXEC) != sizeof message.value) return false;
    if (const cmsghdr* const control = CMSG_FIRSTHDR(&envelope.header))
        std::memcpy(&message.descriptor, CMSG_DATA(control), sizeof(int));
    return true;
}

// One call. Its reply is 0 if the monitor has gone. It leaves errno as it was.
class Connection {
public:
    Connection(const char* monitor, Call call, int descriptor = -1)
        : socket_(static_cast<int>(syscall(SYS_socket, AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0))) {
        const SocketAddress to(monitor);
        if (uninterrupted(SYS_connect, socket_, &to.address, to.size) == 0 &&
            send_message(socket_, {static_cast<std::int32_t>(call), descriptor}))
            receive_message(socket_, reply_);
    }

    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    ~Connection() {
        if (reply_.descriptor >= 0) syscall(SYS_close, reply_.descriptor);
        if (socket_ >= 0) syscall(SYS_close, socket_);
        errno = saved_errno_;
    }

    int socket() const { return socket_; }
    const Message& reply() const { return reply_; }

private:
    int saved_errno_ = errno;
    int socket_;
    Message reply_;
};

}  // namespace mc::native
