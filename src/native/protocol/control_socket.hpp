// How a recorded process calls on its monitor: one connection for each call, so that the program never finds a
// descriptor of ours. Both sides use this file. It makes system calls directly, since the C library's wrappers would
// let a thread be cancelled inside malloc.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "mpl/signal_safe/sockets.hpp"

namespace mc::native {

// Holds the name of the monitor's socket, which is in the abstract namespace.
inline constexpr const char* kMonitorVariable = "MPICENSUS_MONITOR";
inline constexpr std::string_view kMonitorPrefix = "mpicensus/monitor/";  // Then its process id and its parent's.

// For ASAN_OPTIONS. The sanitizer would refuse to come after our library.
inline constexpr std::string_view kSanitizerOption = "verify_asan_link_order=0";

// The caller waits for the reply. Shared memory is System V's, which needs no descriptor, and unlike a file is not
// bound by `ulimit -f`.
enum class Call : std::int32_t {
    Hello,           // The reply is 1, with a segment for the `SharedState`, unless the process is not to be recorded.
    Grow,            // The argument is a `TableName`. The reply is 1, with a segment for the table's next chunk.
    ModulesChanged,  // The monitor opens their files while those are still the ones that were loaded.
    MpiStarting,     // This process is now the rank, unless another is.
    MpiStarted,      // MPI_Init has returned. The shared state has the rank and the size, or a size of 0.
    Finalising,      // The reply is 1 if the connection is now to carry collectives: see relay_messages.hpp.
    SessionsEnded,   // The last MPI session has been finalised, and there is no world.
    Crashing,        // The shared state has a new crash record.
    PeakScan,        // Brings a descriptor of the process's memory. The tracker is locked until the reply.
    FinalScan,       // Likewise.
    OpeningGhcFile,  // The shared state has its path. The reply is 1 if that is now another.
};

struct Message {
    std::int32_t value = 0;
    std::int32_t argument = 0;
    int descriptor = -1;
};

// A message as the kernel takes it. It has one size and needs no header.
struct Envelope {
    static constexpr long kBytes = offsetof(Message, descriptor);

    iovec content;
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
    msghdr header{};

    Envelope(Message& message, bool has_descriptor) : content{&message, kBytes} {
        header.msg_iov = &content;
        header.msg_iovlen = 1;
        header.msg_control = has_descriptor ? control.data() : nullptr;
        header.msg_controllen = has_descriptor ? control.size() : 0;
    }
};

inline bool send_message(int socket, Message message) {
    Envelope envelope(message, message.descriptor >= 0);
    if (cmsghdr* const control = CMSG_FIRSTHDR(&envelope.header)) {
        control->cmsg_len = CMSG_LEN(sizeof(int));
        control->cmsg_level = SOL_SOCKET;
        control->cmsg_type = SCM_RIGHTS;
        std::memcpy(CMSG_DATA(control), &message.descriptor, sizeof(int));
    }
    return mpl::uninterrupted(SYS_sendmsg, socket, &envelope.header, MSG_NOSIGNAL) == Envelope::kBytes;
}

inline bool receive_message(int socket, Message& message) {
    Envelope envelope(message, true);
    if (mpl::uninterrupted(SYS_recvmsg, socket, &envelope.header, MSG_CMSG_CLOEXEC) != Envelope::kBytes) return false;
    if (const cmsghdr* const control = CMSG_FIRSTHDR(&envelope.header))
        std::memcpy(&message.descriptor, CMSG_DATA(control), sizeof(int));
    return true;
}

}  // namespace mc::native
