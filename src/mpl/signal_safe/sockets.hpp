// What every protocol between our processes shares: addresses, the check of the peer, and framing. Everything here may
// be used in a signal handler or inside malloc. It makes system calls directly, since the C library's wrappers would
// let a thread be cancelled.
#pragma once

#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>

namespace mc::mpl {

template <class... Arguments>
long uninterrupted(long number, Arguments... arguments) {
    long result = 0;
    do result = syscall(number, arguments...);
    while (result < 0 && errno == EINTR);
    return result;
}

// An abstract name needs no folder and vanishes with its process. It is padded with zeros to the address's full length.
inline sockaddr_un abstract_address(const char* name) {
    sockaddr_un address{AF_UNIX, {}};
    std::memcpy(address.sun_path + 1, name, strnlen(name, sizeof address.sun_path - 1));
    return address;
}

inline bool listen_at(int socket, const sockaddr_un& address) {
    return syscall(SYS_bind, socket, &address, sizeof address) == 0 && syscall(SYS_listen, socket, SOMAXCONN) == 0;
}

inline bool connect_to(int socket, const sockaddr_un& address) {
    return uninterrupted(SYS_connect, socket, &address, sizeof address) == 0;
}

// The process at the other end, unless it is another user's. An abstract name has no permissions.
inline std::optional<pid_t> trusted_peer(int socket) {
    ucred peer{};
    socklen_t size = sizeof peer;
    if (syscall(SYS_getsockopt, socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0 || peer.uid != geteuid())
        return std::nullopt;
    return peer.pid;
}

// Both give the number of bytes moved. That is short of `size` if the other end has gone or, with errno EAGAIN, if a
// socket that does not block has no more room or data.
inline std::size_t send_bytes(int socket, const void* bytes, std::size_t size) {
    std::size_t done = 0;
    while (done < size) {
        const long sent = uninterrupted(SYS_sendto, socket, static_cast<const char*>(bytes) + done, size - done,
                                        MSG_NOSIGNAL, nullptr, 0);
        if (sent < 0) break;
        done += static_cast<std::size_t>(sent);
    }
    return done;
}

inline std::size_t receive_bytes(int socket, void* bytes, std::size_t size) {
    std::size_t done = 0;
    while (done < size) {
        const long received =
            uninterrupted(SYS_recvfrom, socket, static_cast<char*>(bytes) + done, size - done, 0, nullptr, nullptr);
        if (received == 0) errno = ENOTCONN;
        if (received <= 0) break;
        done += static_cast<std::size_t>(received);
    }
    return done;
}

// On the wire, a message is this and then its body.
struct MessageHeader {
    std::uint64_t topic;
    std::uint64_t size_bytes;
};

// For a socket that blocks. False if the other end has gone.
inline bool send_framed(int socket, std::uint64_t topic, const void* body, std::size_t size) {
    const MessageHeader header{topic, size};
    return send_bytes(socket, &header, sizeof header) == sizeof header && send_bytes(socket, body, size) == size;
}

}  // namespace mc::mpl
