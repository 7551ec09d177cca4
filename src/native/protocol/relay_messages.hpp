// What passes between a monitor and the relay in its rank. Both sides use this file.
#pragma once

#include <sys/socket.h>

#include <cerrno>
#include <cstdint>
#include <exception>
#include <span>
#include <string>
#include <string_view>

namespace mc::native {

enum class Word : std::uint64_t {
    Loaded,  // From the relay, at first.
    Agreed,  // From the monitor, if all ranks are to reduce. If not, it closes the connection.

    // From the monitor: one for each operation of census::Collectives.
    Barrier,
    Broadcast,
    Fold,
    MergeFigures,
    AddUp,
    Leave,  // The last.

    Ready,   // From the relay, once every rank has come. It brings the rank and the size, as two numbers.
    Absorb,  // From the relay during a fold.
    Emit,    // Likewise. The monitor answers with `Done`.
    Done,    // Brings the result.
};

struct Parcel {
    Word word;
    std::string bytes;
};

struct OtherEndClosed : std::exception {};

template <class T>
std::string_view as_text(std::span<T> items) {
    return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

// Calls `step(done)`, which gives what a system call does, until it has moved `size` bytes.
void transfer(std::size_t size, auto&& step) {
    for (std::size_t done = 0; done < size;) {
        const ssize_t moved = step(done);
        if (moved == 0 || (moved < 0 && errno != EINTR)) throw OtherEndClosed();
        if (moved > 0) done += static_cast<std::size_t>(moved);
    }
}

inline void send_parcel(int socket, Word word, std::string_view bytes = {}) {
    const std::uint64_t header[] = {static_cast<std::uint64_t>(word), bytes.size()};
    for (const std::string_view part : {as_text(std::span<const std::uint64_t>(header)), bytes})
        transfer(part.size(),
                 [&](std::size_t done) { return send(socket, &part[done], part.size() - done, MSG_NOSIGNAL); });
}

inline Parcel receive_parcel(int socket) {
    const auto fill = [&](void* place, std::size_t size) {
        transfer(size,
                 [&](std::size_t done) { return recv(socket, static_cast<char*>(place) + done, size - done, 0); });
    };
    std::uint64_t header[2] = {};
    fill(header, sizeof header);
    Parcel parcel{static_cast<Word>(header[0]), std::string(header[1], '\0')};
    fill(parcel.bytes.data(), parcel.bytes.size());
    return parcel;
}

}  // namespace mc::native
