// The process's end of native/protocol/control_socket.hpp.
#pragma once

#include <cerrno>

#include "native/protocol/control_socket.hpp"

namespace mc::native {

// One call on the monitor. Its reply is 0 if the monitor has gone. It leaves errno as it was.
class Connection {
public:
    explicit Connection(Call call, std::int32_t argument = 0, int descriptor = -1);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection();

    // Negative if the process had no descriptor to spare. The call has been made all the same.
    int socket() const { return socket_; }
    const Message& reply() const { return reply_; }

private:
    bool try_to_call();
    void call_with_own_descriptors();

    int saved_errno_ = errno;
    int socket_ = -1;
    Message request_;
    Message reply_;
};

}  // namespace mc::native
